//! The server among strangers: floods, routes that are closed, and a proxy for TLS.

use std::fs;
use std::io::Write;
use std::net::{TcpListener, TcpStream};
use std::process::{Child, Command};

use rustix::process::Signal;

use super::{PASSER, Scratch, response};
use crate::running::eventually;
use crate::{repository, stderr};

#[test]
fn a_flood_does_not_break_an_upload_that_is_under_way() {
    let league = Scratch::new("--game labyrinth --timeout 60", &[]);
    let (token, server) = (league.token("ada"), league.serve(""));
    let begin = || server.begin("PUT", "league/me/uploads/bot.py", &token, PASSER.len());
    let mut upload = begin();
    // A later request on a fresh connection is read after this one.
    server.json("league/me", &token);
    assert_eq!(response(begin()).0, 429);

    let request = format!("GET /api/league HTTP/1.1\r\nHost: {}\r\n\r\n", server.address);
    let hold = |number: usize| {
        let mut stream = TcpStream::connect(&server.address).unwrap();
        let _ = stream.write_all(&request.as_bytes()[..request.len() - number % 2]);
        stream
    };
    let _held: Vec<_> = (0..600).map(hold).collect();
    let guesses: Vec<_> = (0..200).map(|_| server.begin("GET", "league/me", "guess", 0)).collect();
    assert_eq!(server.json("league", "")["waiting"][0], "ada");
    // A connection may be closed to make room, before it has been answered.
    assert!(guesses.into_iter().all(|guess| [0, 401].contains(&response(guess).0)));
    upload.write_all(PASSER.as_bytes()).unwrap();
    assert_eq!(response(upload), (200, r#"{"version":1}"#.to_owned()));
}

#[test]
fn it_is_on_loopback_starts_nothing_for_a_visitor_and_plays_alone() {
    let league = Scratch::new("--game labyrinth", &["euclid", "random"]);
    let mut server = league.serve("");
    assert!(server.address.starts_with("127.0.0.1:"));
    eventually("ratings are shown", || server.json("league", "")["bots"][0]["rank"] == 1);
    assert_eq!(server.get("labyrinth/file-1-0/frames/0", "").0, 200);
    for path in ["labyrinth", "mouse", "files?name=a", "labyrinth/file-1-0/frames/0"] {
        assert_eq!(response(server.begin("POST", path, "", 0)).0, 404, "{path}");
    }
    assert!(stderr(&league.run("play", "--games 1").failure()).contains("another `maze league"));
    server.process.signal(Signal::TERM);
    assert_eq!(server.process.exit_code(), Some(0));
}

struct Nginx(Child);

impl Drop for Nginx {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

#[test]
fn the_manuals_nginx_site_carries_the_page_and_an_upload_over_tls() {
    let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
    let url = format!("https://league.test:{port}");
    let league = Scratch::new(&format!("--game labyrinth --timeout 60 --url {url}"), &[]);
    let (token, server) = (league.token("ada"), league.serve(""));
    let run = |line: &str| {
        let words = shell_words::split(line).unwrap();
        let output = Command::new(&words[0]).args(&words[1..]).current_dir(&league.0).output();
        String::from_utf8(output.unwrap().stdout).unwrap()
    };
    run(
        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=league.test \
        -keyout league.key -out league.crt",
    );

    let manual = fs::read_to_string(repository().join("docs/league.md")).unwrap();
    let site = manual.split("```nginx\n").nth(1).unwrap().split("```").next().unwrap();
    let site = site.replace("listen 443", &format!("listen 127.0.0.1:{port}"));
    let site = site.replace("127.0.0.1:8470", &server.address).replace("/etc/ssl/private/", "");
    let folders = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"];
    let folders = folders.map(|kind| format!("{kind}_temp_path .;")).concat();
    let settings = "daemon off; master_process off; pid nginx.pid; events {}";
    league.write("nginx.conf", format!("{settings} http {{ access_log off; {folders}\n{site} }}"));
    let mut nginx = Command::new(std::env::var_os("NGINX").unwrap_or("/usr/sbin/nginx".into()));
    // nginx reads that variable too, as a list of sockets.
    nginx.env_remove("NGINX");
    nginx.args(["-e", "stderr", "-c", "nginx.conf", "-p"]).arg(league.path(""));
    let _nginx = Nginx(nginx.spawn().unwrap());

    let curl =
        format!("curl -s --noproxy * --cacert league.crt --resolve league.test:{port}:127.0.0.1");
    eventually("nginx answers", || run(&format!("{curl} {url}/")).contains("js/league/main.js"));
    // Longer than nginx allows by default.
    league.write("bot.py", format!("{PASSER}#{}", "x".repeat(2 << 20)));
    let upload = |token: &str| {
        let headers = format!("-H 'Authorization: Bearer {token}' -H 'Origin: {url}'");
        run(&format!("{curl} -T bot.py {headers} {url}/api/league/me/uploads/"))
    };
    assert_eq!(upload(&token), r#"{"version":1}"#);
    assert!(upload("guess").contains("this token is wrong"));
    assert!(run(&format!("{curl} -H 'Host: elsewhere.test' {url}/")).contains("only this server"));
}
