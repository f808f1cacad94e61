//! The routes, and who may use them.

use std::convert::Infallible;
use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::body::{Body, Bytes};
use axum::extract::{DefaultBodyLimit, Path, Request, State};
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use krasa::Error;
use krasa::command::{Context, EngineOptions, StopFlags};
use krasa::input::Input;
use krasa::report::Format;
use krasa::workbench::{self, COMMANDS, EventQueue, Finished, GAMES, Job};
use serde_json::{Value, json};
use tokio_stream::wrappers::ReceiverStream;

use super::page;
use super::search::{MAX_SEARCHES, Running, Searches};

const MAX_BODY: usize = 64 << 20;
const HEARTBEAT: Duration = Duration::from_millis(200);
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:; frame-ancestors 'none'; form-action 'none'";

#[derive(Clone)]
struct Workbench {
    port: u16,
    own_weights: Option<PathBuf>,
    /// The engine of the command line. No request can name another.
    engine: EngineOptions,
    searches: Arc<Searches>,
}

/// The response to a request that fails.
struct Refusal {
    status: StatusCode,
    /// An object with the message as its `error`.
    body: Value,
}

impl Refusal {
    fn new(status: StatusCode, message: String) -> Refusal {
        let body = json!({ "error": message });
        Refusal { status, body }
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Refusal {
        Refusal {
            status: StatusCode::BAD_REQUEST,
            body: workbench::error_event(error),
        }
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let body = response_of("application/json", self.body.to_string());
        (self.status, body).into_response()
    }
}

/// A response with this content type.
fn response_of(kind: &str, body: impl Into<Body>) -> Response {
    (
        [(header::CONTENT_TYPE, format!("{kind}; charset=utf-8"))],
        body.into(),
    )
        .into_response()
}

/// The refusal when too many searches are under way.
fn busy() -> Refusal {
    Refusal::new(
        StatusCode::TOO_MANY_REQUESTS,
        format!("{MAX_SEARCHES} searches are under way, which is the most; stop one"),
    )
}

/// The refusal when a search has panicked.
fn broken<Cause>(_: Cause) -> Refusal {
    Refusal::new(
        StatusCode::INTERNAL_SERVER_ERROR,
        "the search broke off; the terminal says why".into(),
    )
}

/// Returns a route for each file of the page.
fn file_routes() -> Router<Workbench> {
    let mut routes = Router::new()
        .route("/", get(async || response_of("text/html", page::markup())))
        .route(
            "/workbench.css",
            get(async || response_of("text/css", page::STYLE)),
        )
        .route(
            "/saved-page.txt",
            get(async || response_of("text/plain", workbench::saved_page())),
        );
    let folders = [
        ("report/page", "text/javascript", workbench::REPORT_MODULES),
        ("serve/page", "text/javascript", page::MODULES),
        ("samples", "text/plain", page::SAMPLES),
    ];
    for (folder, kind, files) in folders {
        for &(name, text) in files {
            let respond = async move || response_of(kind, text);
            routes = routes.route(&format!("/{folder}/{name}"), get(respond));
        }
    }
    routes
}

/// Serves until the program is ended.
pub fn run(
    port: u16,
    opens_browser: bool,
    own_weights: Option<PathBuf>,
    engine: EngineOptions,
) -> Result<(), Error> {
    engine.check()?;
    let choices = workbench::choices(own_weights.as_deref())?;
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(|error| {
        let cause = if error.kind() == io::ErrorKind::AddrInUse {
            "it is busy, perhaps with another `krasa serve`".into()
        } else {
            error.to_string()
        };
        Error::Settings(format!(
            "cannot listen on port {port}: {cause}; choose another with --port"
        ))
    })?;
    listener.set_nonblocking(true)?;
    let workbench = Workbench {
        port: listener.local_addr()?.port(),
        own_weights,
        engine,
        searches: Searches::new(),
    };
    let address = format!("http://127.0.0.1:{}/", workbench.port);
    let mut routes = file_routes()
        .route(
            "/api/choices",
            post(async move || response_of("application/json", choices)),
        )
        .route("/api/stop/{id}", post(stop))
        .route("/api/watch/{command}", post(watch))
        .route("/api/{command}", post(answer));
    for &name in GAMES {
        let turn = move |state, body| game(state, name, body);
        routes = routes.route(&format!("/api/{name}"), post(turn));
    }
    let routes = routes
        .layer(DefaultBodyLimit::max(MAX_BODY))
        .layer(middleware::from_fn_with_state(workbench.clone(), guard))
        .with_state(workbench);
    println!("The workbench is at {address} until you press Ctrl-C.");
    if opens_browser && open::that_detached(&address).is_err() {
        eprintln!("warning: no browser could be opened; go to that address yourself");
    }
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()?;
    Ok(runtime.block_on(async {
        let listener = axum::serve::ListenerExt::tap_io(
            tokio::net::TcpListener::from_std(listener)?,
            |stream| _ = stream.set_nodelay(true),
        );
        axum::serve(listener, routes).await
    })?)
}

/// Refuses requests from other sites and ones that are too large, and adds the security headers.
/// Another site can make a browser send requests here, but not with this server's own name.
async fn guard(State(workbench): State<Workbench>, request: Request, next: Next) -> Response {
    let names = ["127.0.0.1", "localhost"].map(|name| match workbench.port {
        80 => name.to_owned(),
        port => format!("{name}:{port}"),
    });
    let is_own = |value: &HeaderValue, scheme: &str| {
        names.iter().any(|name| *value == format!("{scheme}{name}"))
    };
    let headers = request.headers();
    let has_own_host = headers
        .get(header::HOST)
        .is_some_and(|host| is_own(host, ""));
    let mut origins = headers.get_all(header::ORIGIN).iter();
    if !has_own_host || !origins.all(|origin| is_own(origin, "http://")) {
        return Refusal::new(
            StatusCode::FORBIDDEN,
            "the Host or Origin is not this server's own".into(),
        )
        .into_response();
    }
    let too_large = || {
        Refusal::new(
            StatusCode::PAYLOAD_TOO_LARGE,
            "a request may have 64 MiB; use the command line for more".into(),
        )
        .into_response()
    };
    let length = headers
        .get(header::CONTENT_LENGTH)
        .and_then(|length| length.to_str().ok()?.parse::<usize>().ok());
    let mut response = if length > Some(MAX_BODY) {
        too_large()
    } else {
        next.run(request).await
    };
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-cache"),
    ] {
        response
            .headers_mut()
            .insert(name, HeaderValue::from_static(value));
    }
    response
}

/// A command that is under way.
struct Started {
    running: Running<Result<Finished, Error>>,
    format: Format,
    /// Its input, which knows how much of it has been read.
    input: Input,
}

impl Workbench {
    /// Parses a request for the job with this name, and starts it on a thread of its own.
    async fn start(
        &self,
        name: &str,
        body: &[u8],
        events: Arc<EventQueue>,
    ) -> Result<Started, Refusal> {
        let job = Job::parse(name, body, self.own_weights.as_deref())?;
        let format = job.writer.format;
        let input = job.input.clone();
        let flags = StopFlags::default();
        let work = {
            let flags = flags.clone();
            let engine = self.engine.clone();
            move || {
                let mut context = Context::new(&*events);
                context.flags = flags;
                context.resources.analysis = engine;
                job.run(&context)
            }
        };
        Ok(Started {
            running: self.searches.start(flags, work).await.ok_or_else(busy)?,
            format,
            input,
        })
    }
}

/// Runs a command, and responds with what it has written.
async fn answer(
    State(workbench): State<Workbench>,
    Path(command): Path<String>,
    body: Bytes,
) -> Result<Response, Refusal> {
    if !COMMANDS.contains(&&*command) {
        let message = format!("the commands are {}", krasa::text::list(COMMANDS));
        return Err(Refusal::new(StatusCode::NOT_FOUND, message));
    }
    let mut started = workbench.start(&command, &body, Arc::default()).await?;
    let finished = (&mut started.running.result).await.map_err(broken)??;
    let content_type = match started.format {
        Format::Json => "application/json",
        _ => "text/plain",
    };
    Ok(response_of(content_type, finished.output))
}

/// Runs a command, and responds with a stream of events. The last has the output or the error.
async fn watch(
    State(workbench): State<Workbench>,
    Path(command): Path<String>,
    body: Bytes,
) -> Result<Response, Refusal> {
    let events = Arc::<EventQueue>::default();
    let started = workbench.start(&command, &body, events.clone()).await?;
    let (sender, receiver) = tokio::sync::mpsc::channel(1);
    tokio::spawn(async move {
        // Dropping this ends the search, if the client has gone away.
        let mut running = started.running;
        loop {
            let result = tokio::time::timeout(HEARTBEAT, &mut running.result).await;
            let mut lines = events.take(running.id, &started.input);
            let has_ended = result.is_ok();
            if let Ok(result) = result {
                let last_event = match result.map_err(broken).and_then(|result| Ok(result?)) {
                    Ok(finished) => workbench::output_event(finished),
                    Err(refusal) => refusal.body,
                };
                lines += &*format!("{last_event}\n");
            }
            let is_client_gone = sender.send(Ok::<_, Infallible>(lines)).await.is_err();
            if is_client_gone || has_ended {
                break;
            }
        }
    });
    let stream = Body::from_stream(ReceiverStream::new(receiver));
    Ok(response_of("application/x-ndjson", stream))
}

/// Stops the search with this id, which then still gives what it has found.
async fn stop(State(workbench): State<Workbench>, Path(id): Path<u64>) -> Response {
    workbench.searches.stop(id);
    response_of("application/json", "{}")
}

/// Answers one turn of either game, on a thread of its own.
async fn game(
    State(workbench): State<Workbench>,
    name: &'static str,
    body: Bytes,
) -> Result<Response, Refusal> {
    let flags = StopFlags::default();
    let stop = flags.stop.clone();
    let mut running = workbench
        .searches
        .start(flags, move || workbench::play(name, &body, stop))
        .await
        .ok_or_else(busy)?;
    let answer = (&mut running.result).await.map_err(broken)??;
    Ok(response_of("application/json", answer))
}
