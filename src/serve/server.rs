//! The routes, and who may use them.

use std::convert::Infallible;
use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use axum::Router;
use axum::body::{Body, Bytes};
use axum::extract::{DefaultBodyLimit, Path, Request, State};
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use krasa::Error;
use krasa::input::Input;
use krasa::report::Format;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::json;
use tokio_stream::wrappers::ReceiverStream;

use super::search::{self, MAX_SEARCHES, News, Running, Searches};
use super::{fields, page};

const MAX_BODY: usize = 64 << 20;
const HEARTBEAT: Duration = Duration::from_millis(200);
const COMMANDS: [&str; 6] = ["solve", "score", "rank", "mine", "improve", "compose"];
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:; frame-ancestors 'none'; form-action 'none'";

#[derive(Clone)]
struct Workbench {
    port: u16,
    own_weights: Option<PathBuf>,
    searches: Arc<Searches>,
}

struct Refusal(StatusCode, String);

impl From<Error> for Refusal {
    fn from(error: Error) -> Refusal {
        Refusal(StatusCode::BAD_REQUEST, error.to_string())
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (
            self.0,
            typed("application/json", json!({ "error": self.1 }).to_string()),
        )
            .into_response()
    }
}

fn typed(kind: &str, body: impl Into<Body>) -> Response {
    (
        [(header::CONTENT_TYPE, format!("{kind}; charset=utf-8"))],
        body.into(),
    )
        .into_response()
}

fn busy() -> Refusal {
    Refusal(
        StatusCode::TOO_MANY_REQUESTS,
        format!("{MAX_SEARCHES} searches are under way, which is the most; stop one"),
    )
}

fn broken<Cause>(_: Cause) -> Refusal {
    Refusal(
        StatusCode::INTERNAL_SERVER_ERROR,
        "the search broke off; the terminal says why".into(),
    )
}

/// Returns one route for each of the page's JavaScript modules.
fn script_routes() -> Router<Workbench> {
    let mut routes = Router::new();
    for &(path, source) in page::SCRIPTS {
        routes = routes.route(path, get(async move || typed("text/javascript", source)));
    }
    routes
}

/// Serves until the program is ended.
pub fn run(port: u16, opens_browser: bool, own_weights: Option<PathBuf>) -> Result<(), Error> {
    let choices = page::choices(own_weights.as_deref())?;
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
        searches: Searches::new(),
    };
    let address = format!("http://127.0.0.1:{}/", workbench.port);
    let routes = Router::new()
        .route("/", get(async || typed("text/html", page::markup())))
        .merge(script_routes())
        .route(
            "/workbench.css",
            get(async || typed("text/css", page::STYLE)),
        )
        .route(
            "/api/choices",
            post(async move || typed("application/json", choices)),
        )
        .route(
            "/api/game",
            post(|state, body| game(state, body, krasa::player::GameRequest::answer)),
        )
        .route("/api/stop/{id}", post(stop))
        .route("/api/watch/{command}", post(watch))
        .route("/api/{command}", post(answer));
    #[cfg(feature = "banqi")]
    let routes = routes.route(
        "/api/banqi",
        post(|state, body| {
            game(state, body, |turn: krasa::banqi::Turn, stop| {
                Ok(json!(turn.play(stop)?))
            })
        }),
    );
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
    if !headers
        .get(header::HOST)
        .is_some_and(|host| is_own(host, ""))
        || !headers
            .get_all(header::ORIGIN)
            .iter()
            .all(|origin| is_own(origin, "http://"))
    {
        return Refusal(
            StatusCode::FORBIDDEN,
            "the Host or Origin is not this server's own".into(),
        )
        .into_response();
    }
    let too_large = || {
        Refusal(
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

type Written = Running<Result<(String, String), Error>>;

impl Workbench {
    async fn start(
        &self,
        command: &str,
        body: &[u8],
        news: Arc<News>,
    ) -> Result<(Written, Format, Input), Refusal> {
        if !COMMANDS.contains(&command) {
            return Err(Refusal(
                StatusCode::NOT_FOUND,
                format!("the commands are {}", krasa::text::list(COMMANDS)),
            ));
        }
        let (request, input) = fields::read(command, body, self.own_weights.as_deref())?;
        let (flags, format, read) = (
            [request.job.stop.clone(), request.job.abandon.clone()],
            request.writer.format,
            input.clone(),
        );
        let running = self
            .searches
            .start(flags, move || search::carry_out(&request, &input, &news))
            .await;
        Ok((running.ok_or_else(busy)?, format, read))
    }
}

/// What the command would print.
async fn answer(
    State(workbench): State<Workbench>,
    Path(command): Path<String>,
    body: Bytes,
) -> Result<Response, Refusal> {
    let (mut running, format, _) = workbench.start(&command, &body, Arc::default()).await?;
    let (output, _) = (&mut running.result).await.map_err(broken)??;
    Ok(typed(
        if format == Format::Json {
            "application/json"
        } else {
            "text/plain"
        },
        output,
    ))
}

/// The same as the last of a stream of events.
async fn watch(
    State(workbench): State<Workbench>,
    Path(command): Path<String>,
    body: Bytes,
) -> Result<Response, Refusal> {
    let (news, (sender, receiver)) = (Arc::<News>::default(), tokio::sync::mpsc::channel(1));
    let (mut running, _, input) = workbench.start(&command, &body, news.clone()).await?;
    tokio::spawn(async move {
        loop {
            let result = tokio::time::timeout(HEARTBEAT, &mut running.result)
                .await
                .ok();
            let last =
                result.map(
                    |result| match result.map_err(broken).and_then(|result| Ok(result?)) {
                        Ok((output, summary)) => json!({ "output": output, "summary": summary }),
                        Err(Refusal(_, cause)) => json!({ "error": cause }),
                    },
                );
            let events = news.take(running.id, &input)
                + &*last
                    .as_ref()
                    .map_or(String::new(), |last| format!("{last}\n"));
            if sender.send(Ok::<_, Infallible>(events)).await.is_err() || last.is_some() {
                return drop(running);
            }
        }
    });
    Ok(typed(
        "application/x-ndjson",
        Body::from_stream(ReceiverStream::new(receiver)),
    ))
}

async fn stop(State(workbench): State<Workbench>, Path(id): Path<u64>) -> Response {
    workbench.searches.stop(id);
    typed("application/json", "{}")
}

async fn game<T: DeserializeOwned + Send + 'static, Answer: Serialize + Send + 'static>(
    State(workbench): State<Workbench>,
    body: Bytes,
    answer: fn(T, Arc<AtomicBool>) -> Result<Answer, Error>,
) -> Result<Response, Refusal> {
    let (turn, stop): (T, Arc<AtomicBool>) = (fields::split(&body)?.0, Arc::default());
    let mut running = workbench
        .searches
        .start([stop.clone(), stop.clone()], move || answer(turn, stop))
        .await
        .ok_or_else(busy)?;
    let answer = (&mut running.result).await.map_err(broken)??;
    Ok(typed("application/json", json!(answer).to_string()))
}
