//! Tests of transport failures, and of the resulting state of a submission.

use std::{io::Read, net::TcpListener, sync::Arc, thread};

use crate::{command_output::CommandOutput, test_environment::TestEnvironment};

fn run(environment: &TestEnvironment, arguments: &str, url: &str) -> CommandOutput {
    CommandOutput::capture(
        environment
            .build_xtask_command(arguments)
            .env("AOC_BASE_URL", url)
            .env("AOC_TEST_TIMEOUT_MS", "2000"),
    )
}

fn listen() -> (TcpListener, String) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap().to_string();
    (listener, address)
}

fn has_pending_attempt(environment: &TestEnvironment) -> bool {
    environment.path("inputs/2022/day09.answers.pending.toml").exists()
}

#[test]
fn rejected_connection_sent_nothing() {
    // The port of a connected socket is ours, and nothing listens on it.
    let (environment, (_listener, address)) = (TestEnvironment::with_input(), listen());
    let socket = std::net::TcpStream::connect(address).unwrap();
    let url = format!("http://{}", socket.local_addr().unwrap());
    run(&environment, "fetch 8", &url).expect(1, "failed after 3 attempts");
    run(&environment, "submit 9 1 5", &url)
        .expect(1, "the answer was not sent: cannot connect to the site");
    assert!(!has_pending_attempt(&environment));
}

#[test]
fn stalled_handshake_sent_nothing_and_stalled_response_may_have() {
    let (environment, (_silent, address)) = (TestEnvironment::with_input(), listen());
    run(&environment, "submit 9 1 5", &format!("https://{address}"))
        .expect(1, "the answer was not sent: cannot connect");
    assert!(!has_pending_attempt(&environment));
    run(&environment, "submit 9 1 5", &format!("http://{address}"))
        .expect(1, "the outcome is unknown");
    assert!(has_pending_attempt(&environment));
    run(&environment, "fetch 8", &format!("http://{address}")).expect(1, "failed after 3 attempts");
}

#[test]
fn untrusted_certificate_is_named_and_not_tried_again() {
    #[allow(deprecated, reason = "the client uses it too")]
    let provider = Arc::new(rustls::crypto::ring::default_provider());
    let own = rcgen::generate_simple_self_signed(["127.0.0.1".to_owned()]).unwrap();
    let key = own.signing_key.serialize_der().try_into().unwrap();
    let config =
        rustls::ServerConfig::builder_with_provider(provider).with_safe_default_protocol_versions();
    let config =
        config.unwrap().with_no_client_auth().with_single_cert(vec![own.cert.der().clone()], key);

    let (listener, address) = listen();
    let server = thread::spawn(move || {
        let mut tls = rustls::ServerConnection::new(Arc::new(config.unwrap())).unwrap();
        assert!(tls.complete_io(&mut listener.accept().unwrap().0).is_err());
    });
    let mut environment = TestEnvironment::new();
    environment.site.url = format!("https://{address}");
    let output = environment.run_xtask("fetch 9").expect(1, "certificate is not trusted");
    assert!(!output.stderr.contains("tries"), "{}", output.stderr);
    server.join().unwrap();
}

#[test]
#[cfg(target_os = "linux")]
fn only_https_needs_systems_certificates() {
    let environment = TestEnvironment::new();
    environment.write("none/none.pem", "");
    let fetch = |url: &str| {
        let mut fetch = environment.build_xtask_command("fetch 9");
        fetch
            .env("SSL_CERT_FILE", environment.path("none/none.pem"))
            .env("SSL_CERT_DIR", environment.path("none"));
        CommandOutput::capture(fetch.env("AOC_BASE_URL", url))
    };
    fetch(&environment.site.url.replace("http", "https"))
        .expect(1, "install this system's CA certificates");
    environment.site.enqueue_responses([crate::server::text_response("R 1\n")]);
    fetch(&environment.site.url).expect(0, "Saved");
}

#[test]
fn socks_proxy_receives_socks_handshake() {
    let (environment, (proxy, address)) = (TestEnvironment::with_input(), listen());
    let greeted = thread::spawn(move || {
        let mut version = [0];
        proxy.accept().unwrap().0.read_exact(&mut version).unwrap();
        version
    });
    let mut submit = environment.build_xtask_command("submit 9 1 5");
    for name in ["HTTPS_PROXY", "https_proxy", "NO_PROXY", "no_proxy", "all_proxy"] {
        submit.env_remove(name);
    }
    // The proxy would look the name up, so nothing leaves this machine.
    submit
        .env("ALL_PROXY", format!("socks5h://{address}"))
        .env("AOC_BASE_URL", "https://site.invalid");
    CommandOutput::capture(&mut submit).expect(1, "the answer was not sent");
    assert_eq!(greeted.join().unwrap(), [5]);
}
