//! Keeps this node's one connection to Redis.
//!
//! Only a report connects. After one fails, every other call is refused without waiting, until
//! a later report gets through.

use std::io;
use std::time::Duration;

use parking_lot::Mutex;
use redis::aio::MultiplexedConnection;
use redis::{
    AsyncConnectionConfig, Client, ConnectionAddr, ErrorKind, FromRedisValue, RedisError,
    RedisResult, ScriptInvocation,
};

use super::redis_error::{explain, is_about_a_certificate};

/// A player would rather be told to try again than wait longer.
const RESPONSE_TIMEOUT: Duration = Duration::from_millis(500);
/// Time for a name server and TLS, but not for a grace period to pass during one vain attempt.
const CONNECT_TIMEOUT: Duration = Duration::from_millis(1500);

/// One use of each command that `registry.lua` needs. So an ACL that lacks one is found on
/// connecting, and not by the first player. And Redis names the command, which before version 7
/// it doesn't do inside a script.
const PROBE: [&str; 23] = [
    "SCRIPT LOAD return",
    "TIME",
    "HSET parlor:probe:hash a 1",
    "HSETNX parlor:probe:hash a 1",
    "HGET parlor:probe:hash a",
    "HMGET parlor:probe:hash a",
    "HEXISTS parlor:probe:hash a",
    "HKEYS parlor:probe:hash",
    "HVALS parlor:probe:hash",
    "HLEN parlor:probe:hash",
    "HDEL parlor:probe:hash a",
    "SADD parlor:probe:set a",
    "SISMEMBER parlor:probe:set a",
    "SMEMBERS parlor:probe:set",
    "SREM parlor:probe:set a",
    "ZADD parlor:probe:sorted 1 a",
    "ZSCORE parlor:probe:sorted a",
    "ZCARD parlor:probe:sorted",
    "ZRANGE parlor:probe:sorted 0 0",
    "ZREVRANGE parlor:probe:sorted 0 0",
    "ZRANGEBYSCORE parlor:probe:sorted 0 0",
    "ZREM parlor:probe:sorted a",
    "DEL parlor:probe:hash",
];

pub(super) struct RedisConnection {
    client: Client,
    current: Mutex<Option<MultiplexedConnection>>,
}

impl RedisConnection {
    /// No error repeats the URL, which may hold a password.
    pub(super) fn new(url: &str) -> io::Result<Self> {
        let client = Client::open(url.trim()).map_err(|error| {
            io::Error::other(format!(
                "cannot use the --redis URL ({error}). Write it as redis://HOST:6379 or \
                 redis://USER:PASSWORD@HOST:6379/DB, with rediss:// for TLS, and any @ : / # ? in \
                 the password percent-encoded."
            ))
        })?;
        Ok(Self {
            client,
            current: Mutex::default(),
        })
    }

    pub(super) fn address(&self) -> &ConnectionAddr {
        self.client.get_connection_info().addr()
    }

    /// None if there is no connection.
    pub(super) async fn call<T: FromRedisValue>(
        &self,
        call: &ScriptInvocation<'_>,
    ) -> Option<RedisResult<T>> {
        let mut connection = self.current.lock().clone()?;
        Some(call.invoke_async(&mut connection).await)
    }

    /// Connects if need be, and keeps the connection only if the call succeeds.
    pub(super) async fn connect_and_call<T: FromRedisValue>(
        &self,
        call: &ScriptInvocation<'_>,
    ) -> RedisResult<T> {
        let current = self.current.lock().clone();
        let mut connection = match current {
            Some(connection) => connection,
            None => self.connect_and_probe().await?,
        };
        let answer = call.invoke_async(&mut connection).await;
        *self.current.lock() = answer.is_ok().then_some(connection);
        answer
    }

    /// Explains an error, and may connect again to find its cause.
    pub(super) async fn diagnose(&self, error: &RedisError) -> String {
        // Speaking TLS to a plain port, or the reverse, looks like a fault of the network.
        if matches!(error.kind(), ErrorKind::Io | ErrorKind::Parse)
            && let Some((other, advice)) = with_other_scheme(self.address())
            && answers(other).await
        {
            return advice.into();
        }
        explain(error)
    }

    async fn connect_and_probe(&self) -> RedisResult<MultiplexedConnection> {
        let mut connection = connect(&self.client).await?;
        let mut probe = redis::pipe();
        for (name, arguments) in PROBE.map(|line| line.split_once(' ').unwrap_or((line, ""))) {
            probe
                .cmd(name)
                .arg(Vec::from_iter(arguments.split_whitespace()));
        }
        probe.exec_async(&mut connection).await?;
        Ok(connection)
    }
}

async fn connect(client: &Client) -> RedisResult<MultiplexedConnection> {
    let config = AsyncConnectionConfig::new()
        .set_connection_timeout(Some(CONNECT_TIMEOUT))
        .set_response_timeout(Some(RESPONSE_TIMEOUT));
    client
        .get_multiplexed_async_connection_with_config(&config)
        .await
}

/// The same port with TLS switched on or off, and what to say if that works.
fn with_other_scheme(address: &ConnectionAddr) -> Option<(ConnectionAddr, &'static str)> {
    match address.clone() {
        ConnectionAddr::Tcp(host, port) => Some((
            ConnectionAddr::TcpTls {
                host,
                port,
                insecure: false,
                tls_params: None,
            },
            "That port speaks TLS, so the URL must start with rediss://",
        )),
        ConnectionAddr::TcpTls { host, port, .. } => Some((
            ConnectionAddr::Tcp(host, port),
            "That port has no TLS. Name one that has, or start the URL with redis://",
        )),
        _ => None,
    }
}

/// Whether a Redis, or at least a certificate, is there. No password is sent.
async fn answers(address: ConnectionAddr) -> bool {
    let ping = async {
        let mut connection = connect(&Client::open(address)?).await?;
        redis::cmd("PING").exec_async(&mut connection).await
    };
    let is_an_answer = |error: RedisError| error.code().is_some() || is_about_a_certificate(&error);
    ping.await.err().is_none_or(is_an_answer)
}
