fn main() -> std::process::ExitCode {
    krasa::run()
}
