//! The manual's nginx site and systemd unit, and backups.

use std::fs;
use std::net::TcpListener;
use std::os::unix::fs::PermissionsExt;
use std::process::{Child, Command};

use super::{PASSER, Scratch, Server};
use crate::running::eventually;
use crate::{MAZE, repository, stderr};

/// The manual's block of code in `language`.
fn block(language: &str) -> String {
    let manual = fs::read_to_string(repository().join("docs/league-hosting.md")).unwrap();
    let (_, rest) = manual.split_once(&format!("```{language}\n")).unwrap();
    rest.split("```").next().unwrap().to_owned()
}

/// A league that is served behind the manual's nginx site, on loopback.
struct Site {
    nginx: Child,
    server: Server,
    league: Scratch,
    port: u16,
    url: String,
}

impl Drop for Site {
    fn drop(&mut self) {
        let _ = self.nginx.kill().and_then(|()| self.nginx.wait());
    }
}

impl Site {
    fn new() -> Self {
        let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
        let url = format!("https://league.test:{port}");
        let league = Scratch::new(&format!("--game labyrinth --timeout 60 --url {url}"), &[]);
        let server = league.serve("");
        let certify = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes \
            -subj /CN=league.test -keyout league.key -out league.crt";
        output(&league, certify);

        let site = block("nginx").replace("listen 443", &format!("listen 127.0.0.1:{port}"));
        let site = site.replace("127.0.0.1:8470", &server.address);
        let site = site.replace("/etc/ssl/private/", "").replace("/var/lib/nginx/league", "cache");
        let folders = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"];
        let folders = folders.map(|kind| format!("{kind}_temp_path .;")).concat();
        // One worker, with the connections that Debian's configuration gives each.
        let settings =
            "daemon off; master_process off; pid pid; events { worker_connections 768; }";
        let http = format!("http {{ access_log off; {folders}\n{site} }}");
        league.write("nginx.conf", format!("{settings} {http}"));
        let mut nginx = Command::new(std::env::var_os("NGINX").unwrap_or("/usr/sbin/nginx".into()));
        // nginx reads that variable too, as a list of sockets.
        nginx.env_remove("NGINX");
        nginx.args(["-e", "stderr", "-c", "nginx.conf", "-p"]).arg(league.path(""));
        let site = Self { nginx: nginx.spawn().unwrap(), server, league, port, url };
        eventually("nginx answers", || site.curl(&site.url).contains("js/league/main.js"));
        site
    }

    fn curl(&self, arguments: &str) -> String {
        let resolve = format!("--resolve league.test:{}:127.0.0.1", self.port);
        let line = format!("curl -s --noproxy * --cacert league.crt {resolve} {arguments}");
        output(&self.league, &line)
    }
}

fn output(league: &Scratch, line: &str) -> String {
    let words = shell_words::split(line).unwrap();
    let output = Command::new(&words[0]).args(&words[1..]).current_dir(&league.0).output();
    String::from_utf8(output.unwrap().stdout).unwrap()
}

#[test]
fn the_manuals_nginx_site_carries_the_page_and_an_upload_over_tls() {
    let site = Site::new();
    let (token, url) = (site.league.token("ada"), &site.url);
    // Longer than nginx allows by default.
    site.league.write("bot.py", format!("{PASSER}#{}", "x".repeat(2 << 20)));
    let upload = |token: &str| {
        let headers = format!("-H 'Authorization: Bearer {token}' -H 'Origin: {url}'");
        site.curl(&format!("-T bot.py {headers} {url}/api/league/me/uploads/"))
    };
    assert!(upload(&token).starts_with(r#"{"version":1,"#));
    assert!(upload("guess").contains("this token is wrong"));
    assert!(site.curl(&format!("-H 'Host: elsewhere.test' {url}/")).contains("only this server"));
}

#[test]
fn two_hundred_visitors_at_one_address_get_every_file_of_the_page() {
    let site = Site::new();
    let page = site.curl(&site.url);
    let script = page.split('"').find(|word| word.ends_with("js/league/main.js")).unwrap();
    let versioned = script.strip_suffix("js/league/main.js").unwrap();
    let files = output(&site.league, &format!("find {:?} -type f -printf %P,", page_folder()));
    let paths = files.split_terminator(',').map(|file| format!("{versioned}{file}"));
    let paths = paths.chain(["/", "/api/league"].map(String::from));
    let visit: String =
        paths.map(|path| format!("url={}{path}\noutput=/dev/null\n", site.url)).collect();
    site.league.write("visit", &visit);

    let mut curl = Command::new("curl");
    curl.args([
        "-s",
        "--noproxy",
        "*",
        "--cacert",
        "league.crt",
        "--parallel",
        "--config",
        "visit",
    ]);
    curl.args(["--resolve", &format!("league.test:{}:127.0.0.1", site.port)]);
    curl.args(["--write-out", "%{http_code}\n"]).current_dir(&site.league.0);
    curl.stdout(std::process::Stdio::piped()).stderr(std::process::Stdio::null());
    let visitors: Vec<Child> = (0..200).map(|_| curl.spawn().unwrap()).collect();
    for visitor in visitors {
        let statuses = String::from_utf8(visitor.wait_with_output().unwrap().stdout).unwrap();
        assert_eq!(statuses, "200\n".repeat(visit.lines().count() / 2));
    }
    assert_eq!(site.server.get("league", "").0, 200);
}

fn page_folder() -> std::path::PathBuf {
    repository().join("crates/web/page")
}

#[test]
fn systemd_accepts_the_manuals_unit_without_a_warning() {
    let (folder, unit) = (tempfile::tempdir().unwrap(), block("ini"));
    assert!(unit.contains("\nOOMPolicy=continue\n"));
    let path = folder.path().join("maze-league.service");
    fs::write(&path, unit.replace("/usr/local/bin/maze", MAZE)).unwrap();
    fs::set_permissions(&path, PermissionsExt::from_mode(0o644)).unwrap();
    let mut verify = assert_cmd::Command::new("systemd-analyze");
    let printed = stderr(&verify.arg("verify").arg(path).assert().success());
    assert!(!printed.contains("maze-league"), "{printed}");
}

#[test]
fn a_backup_of_a_league_in_play_is_whole_and_plays_on_in_its_own_place() {
    let league = Scratch::new("--game labyrinth --timeout 60", &["euclid"]);
    let (token, server) = (league.token("ada"), league.serve(""));
    assert_eq!(server.upload(&token, "bot.py", PASSER).0, 200);
    eventually("games are played", || league.table()["games"] != 0);
    league.run("backup", "copies/monday").success();
    for (out, message) in [("copies/monday", "exists"), ("league/copy", "inside the league")] {
        assert!(stderr(&league.run("backup", out).failure()).contains(message));
    }
    drop(server);

    fs::remove_dir_all(league.path("league")).unwrap();
    fs::rename(league.path("copies/monday"), league.path("league")).unwrap();
    assert_eq!(fs::read_dir(league.path("copies")).unwrap().count(), 0);
    assert_eq!(league.path("league").metadata().unwrap().permissions().mode() & 0o77, 0);
    let games = league.table()["games"].as_u64().unwrap();
    league.run("play", "--games 2").success();
    assert_eq!(league.column("games"), [games + 2; 2]);
    assert!(games > 0 && league.column("ejected") == [0, 0]);
    assert_eq!(league.serve("").get("league/me/versions/1", &token), (200, PASSER.to_owned()));
}
