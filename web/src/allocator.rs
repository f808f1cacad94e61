//! Tells the host when memory runs out. The trap that follows does not say why it came.

use std::alloc::{GlobalAlloc, Layout, System};

use crate::host;

#[global_allocator]
static ALLOCATOR: Reporting = Reporting;

/// The system's allocator, which reports its failures.
struct Reporting;

fn reported(memory: *mut u8) -> *mut u8 {
    if memory.is_null() {
        host::note_out_of_memory();
    }
    memory
}

// SAFETY: each method passes its arguments to the system's allocator, and returns what that gives.
unsafe impl GlobalAlloc for Reporting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        reported(unsafe { System.alloc(layout) })
    }

    unsafe fn realloc(&self, memory: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        reported(unsafe { System.realloc(memory, layout, size) })
    }

    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        unsafe { System.dealloc(memory, layout) }
    }
}
