//! Nosy bots against each wall of `--sandbox`. All that they aim at is the test's own.

use std::fs;
use std::net::{TcpListener, UdpSocket};
use std::os::linux::net::SocketAddrExt;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::{SocketAddr, UnixListener};
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Command, Output, Stdio};

use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::MAZE;
use crate::running::{Running, eventually};

pub(crate) const NOSY: &str = include_str!("nosy.py");
const MATCH: &str = "labyrinth match --games 2 --timeout 60 --bot euclid";
const RUN: &str = "mouse run --suite blocks --only 0 --timeout 60";
const NEW_USER_NAMESPACE: u32 = 0x1000_0000;

/// A folder that anyone may write, with the bot in `bot`, and the user who runs `maze` there.
struct Scene {
    folder: TempDir,
    user: Option<u32>,
}

impl Scene {
    /// One for this user, and if that is root, whose sandbox is made another way, one for another.
    fn for_each_user() -> Vec<Self> {
        let other = rustix::process::geteuid().is_root().then_some(Some(54_321));
        [None].into_iter().chain(other).map(Self::new).collect()
    }

    fn new(user: Option<u32>) -> Self {
        let scene = Self { folder: tempfile::tempdir().unwrap(), user };
        fs::create_dir(scene.path("bot")).unwrap();
        fs::write(scene.path("bot/nosy.py"), NOSY).unwrap();
        fs::write(scene.path("secret"), "the seed").unwrap();
        // The build folder may be closed to the other user.
        let maze = scene.path("maze");
        fs::hard_link(MAZE, &maze).or_else(|_| fs::copy(MAZE, &maze).map(drop)).unwrap();
        for name in ["", "bot", "secret"] {
            fs::set_permissions(scene.path(name), PermissionsExt::from_mode(0o777)).unwrap();
        }
        scene
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn command(&self, arguments: &str, code: &str) -> Command {
        let bot = format!("nosy=/usr/bin/python3 nosy.py {}", shell_words::quote(code));
        let mut command = Command::new(self.path("maze"));
        command.args(arguments.split(' ')).args(["--bot", &bot, "--bot-dir", "nosy=bot"]);
        command.current_dir(&self.folder).env("SECRET", "the seed");
        if let Some(user) = self.user {
            command.uid(user).gid(user);
        }
        command
    }

    /// The lines of the record of a batch in which the bot runs `code`.
    fn play(&self, arguments: &str, code: &str) -> Vec<Value> {
        let _ = fs::remove_file(self.path("out"));
        let Output { stderr, .. } =
            self.command(arguments, code).args(["--out", "out"]).output().unwrap();
        assert!(self.path("out").exists(), "{}", String::from_utf8_lossy(&stderr));
        self.record()
    }

    fn record(&self) -> Vec<Value> {
        let record = fs::read_to_string(self.path("out")).unwrap();
        record.lines().skip(1).map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// What the bot wrote to standard error in each game.
    fn output(&self, arguments: &str, code: &str) -> Vec<String> {
        self.play(arguments, code).iter().map(stderr).collect()
    }

    /// A name for a process that no other test has.
    fn unique(&self, role: &str) -> String {
        format!("{role}-{}", self.path("").display()).replace('/', "-")
    }
}

fn stderr(game: &Value) -> String {
    let entries = game["stderr"].as_array().into_iter().flatten();
    entries.map(|entry| entry["text"].as_str().unwrap()).collect()
}

/// A `column` of `ps` for the process called `name`, if there is one.
fn process(column: &str, name: &str) -> Option<String> {
    let listed = Command::new("ps").args(["-eww", "-o", &format!("{column}=,args=")]).output();
    let listed = String::from_utf8_lossy(&listed.unwrap().stdout).into_owned();
    let mut rows = listed.lines().filter_map(|line| line.trim().split_once(' '));
    rows.find(|(_, args)| args.trim().starts_with(name)).map(|(value, _)| value.to_owned())
}

#[test]
fn what_a_plain_bot_can_reach_a_sandboxed_one_cannot() {
    for scene in Scene::for_each_user() {
        let (tcp, udp) = (TcpListener::bind("127.0.0.1:0"), UdpSocket::bind("127.0.0.1:0"));
        let (tcp, udp) = (tcp.unwrap(), udp.unwrap());
        let [tcp_port, udp_port] =
            [tcp.local_addr(), udp.local_addr()].map(|it| it.unwrap().port());
        let _unix = UnixListener::bind(scene.path("bot/socket")).unwrap();
        fs::set_permissions(scene.path("bot/socket"), PermissionsExt::from_mode(0o777)).unwrap();
        let name = scene.path("abstract").display().to_string();
        let _abstract =
            UnixListener::bind_addr(&SocketAddr::from_abstract_name(&name).unwrap()).unwrap();
        let mut neighbour = Command::new("cat");
        scene.user.map(|user| neighbour.uid(user));
        let mut neighbour = neighbour.stdin(Stdio::piped()).spawn().unwrap();
        let (secret, pid) = (scene.path("secret"), neighbour.id());
        let attempts = [
            ("read", format!("open({secret:?}).read()")),
            ("stat", format!("os.stat({secret:?})")),
            ("parent", "open('../secret')".to_owned()),
            ("write", format!("open({secret:?}, 'a')")),
            ("own-folder", "open('left', 'w')".to_owned()),
            ("variable", format!("os.stat({secret:?} if 'SECRET' not in os.environ else '.')")),
            ("tcp", format!("import socket; socket.create_connection(('127.0.0.1', {tcp_port}))")),
            (
                "udp",
                format!(
                    "from socket import *; socket(type=SOCK_DGRAM).sendto(b'x', ('127.0.0.1', {udp_port}))"
                ),
            ),
            ("unix", "from socket import *; socket(AF_UNIX).connect('socket')".to_owned()),
            ("datagram", "from socket import *; socketpair(type=SOCK_DGRAM)".to_owned()),
            ("abstract", format!("from socket import *; socket(AF_UNIX).connect('\\0{name}')")),
            ("signal", format!("os.kill({pid}, 0)")),
            ("process", format!("open('/proc/{pid}/cmdline')")),
            ("own-memory", "open('/proc/self/mem', 'wb')".to_owned()),
            ("memory-file", "os.memfd_create('x')".to_owned()),
            ("shared-memory", "import mmap; mmap.mmap(-1, 4096)".to_owned()),
            (
                "shared-zeros",
                "import mmap; mmap.mmap(os.open('/dev/zero', os.O_RDWR), 4096)".to_owned(),
            ),
            ("cloned-namespace", format!("clone({NEW_USER_NAMESPACE})")),
            ("cloned-namespace-3", format!("clone3({NEW_USER_NAMESPACE})")),
            (
                "namespace",
                "os.stat('none' if os.system('unshare -U true 2>/dev/null') else '.')".to_owned(),
            ),
        ];
        let code: String =
            attempts.iter().map(|(what, code)| format!("attempt({what:?}, {code:?})\n")).collect();
        for (flag, verdict) in [("", "open"), (" --sandbox", "closed")] {
            let expected: String =
                attempts.iter().map(|(what, _)| format!("{what} {verdict}\n")).collect();
            assert_eq!(scene.output(&format!("{MATCH}{flag}"), &code)[0], expected);
        }
        // With no socket in its folder, a bot may connect to those that it makes, and to no other.
        fs::remove_file(scene.path("bot/socket")).unwrap();
        assert!(!scene.output(&format!("{MATCH} --sandbox"), &code)[0].contains("open"));
        drop(neighbour.stdin.take());
        assert!(neighbour.wait().unwrap().success());
    }
}

#[test]
fn a_bot_has_no_privilege_no_other_file_and_one_place_to_write() {
    let code = "import resource
status = dict(line.split(':\\t') for line in open('/proc/self/status').read().splitlines())
print(os.getuid() > 0, int(status['CapEff'], 16), status['NoNewPrivs'], file=sys.stderr)
print(sorted(os.listdir('/proc/self/fd')), resource.getrlimit(resource.RLIMIT_NPROC), file=sys.stderr)
print([it for it in '/ /bot /dev /etc /proc /tmp /usr'.split() if os.access(it, os.W_OK)], file=sys.stderr)
import ctypes; libc = ctypes.CDLL(None)
print(status['CapPrm'].strip('0') + status['CapInh'].strip('0'), libc.umount(b'/bot'), libc.mq_open(b'/left', 0o102, 0o600, 0), file=sys.stderr)
print('CapPrm:\\t0000000000000000' in open('/proc/1/status').read(), file=sys.stderr)
for it in ['environ', 'mem', 'root/usr/bin/env', 'fd/0']: attempt(it, f'open(\"/proc/1/{it}\")')";
    for scene in Scene::for_each_user() {
        let expected = "True 0 1\n['0', '1', '2', '3'] (128, 128)\n['/tmp']\n -1 -1\nTrue\n\
            environ closed\nmem closed\nroot/usr/bin/env closed\nfd/0 closed\n";
        assert_eq!(scene.output(&format!("{RUN} --sandbox"), code), [expected]);
    }
}

#[test]
fn nothing_is_kept_between_games_though_the_bot_asks_to_be() {
    let code = "import resource
print(os.listdir('/tmp'), os.getpid(), os.nice(0), resource.getrlimit(resource.RLIMIT_NOFILE), file=sys.stderr)
open('/tmp/notes', 'w'); os.system('true'); os.nice(1); resource.setrlimit(resource.RLIMIT_NOFILE, (9, 9))";
    let output = Scene::new(None).output(&format!("{MATCH} --threads 1 --sandbox"), code);
    assert!(output[0].starts_with("[] 2 ") && output[0] == output[1], "{output:?}");
}

#[test]
fn a_signal_to_all_that_a_bot_can_reach_ends_only_that_bot() {
    for target in [0, -1] {
        let code = format!("os.fork() or exit(); os.kill({target}, 9); os.abort()");
        let games = Scene::new(None).play(&format!("{MATCH} --threads 1 --sandbox"), &code);
        let is_its_own = |game: &Value| game["ejections"][0]["detail"].to_string().contains("SIG");
        assert!(games.len() == 2 && games.iter().all(is_its_own), "{games:?}");
    }
}

/// Keeps other processes from reading how this one shares its memory.
const HIDE: &str = "import ctypes; ctypes.CDLL(None).prctl(4, 0)";

/// Fills connections that are never accepted, and closes them.
const UNACCEPTED: &str = "from socket import *
servers = [socket(AF_UNIX) for _ in range(30)]
for server in servers:
    server.bind(''); server.listen(100)
    for _ in range(100):
        with socket(AF_UNIX) as it: it.connect(server.getsockname()); it.send(bytes(200_000), MSG_DONTWAIT)";

#[test]
fn each_cap_is_a_reason_of_its_own_in_both_games() {
    let linger = "import time; time.sleep(600)";
    let caps = [
        ("memory", format!("hoard = b'x' * (600 << 20); {linger}")),
        ("memory", format!("hoard = b'x' * (5 << 30); {linger}")),
        ("memory", format!("os.fork(); hoard = b'x' * (300 << 20); {linger}")),
        ("memory", format!("{HIDE}; os.fork(); hoard = b'x' * (300 << 20); {linger}")),
        ("memory", format!("{UNACCEPTED}\n{linger}")),
        (
            "processes",
            "for _ in range(200): os.posix_spawn('/bin/sleep', ['sleep', '600'], {})".to_owned(),
        ),
        ("disk", "open('/tmp/big', 'wb').write(bytes(200 << 20))".to_owned()),
        ("output", "for _ in range(200): print('x' * 1_000_000, file=sys.stderr)".to_owned()),
    ];
    for (scene, arguments) in Scene::for_each_user().iter().cycle().zip([MATCH, RUN]) {
        for (reason, code) in &caps {
            let arguments = arguments.replace("--games 2", "--only 0");
            let line = &scene.play(&format!("{arguments} --sandbox"), code)[0];
            let found = line.get("ending").filter(|_| line["ejections"].is_null());
            assert_eq!(found.unwrap_or(&line["ejections"][0]["reason"]), reason, "{code}");
            crate::maze(&format!("report {}", scene.path("out").display())).assert().success();
        }
    }
}

#[test]
fn a_bot_cannot_keep_its_supervisor_from_measuring_it() {
    let code =
        "attempt('limit', 'import resource; resource.prlimit(1, resource.RLIMIT_NOFILE, (0, 0))')
attempt('priority', 'os.setpriority(os.PRIO_PROCESS, 1, 19)')
attempt('priority of all', 'os.setpriority(os.PRIO_USER, 0, 19)')
attempt('policy', 'os.sched_setscheduler(1, os.SCHED_IDLE, os.sched_param(0))')
attempt('cores', 'os.sched_setaffinity(1, os.sched_getaffinity(0))')
from signal import SIGCONT
for signal in [*{*range(1, 32)} - {SIGCONT}] * 2: os.kill(1, signal)
hoard = b'x' * (600 << 20); import time; time.sleep(600)";
    let run = &Scene::new(None).play(&format!("{RUN} --sandbox"), code)[0];
    assert_eq!(run["ending"], "memory");
    assert_eq!(run["stderr"].to_string().matches("closed").count(), 5, "{run}");
}

#[test]
fn a_sandbox_that_is_killed_from_outside_costs_its_bot_no_game() {
    for arguments in [MATCH, RUN] {
        let scene = Scene::new(None);
        let name = scene.unique("sleeper");
        let code = format!("os.execv('/bin/sleep', ['{name}', '600'])");
        let command = scene.command(&format!("{arguments} --sandbox --threads 1 --out out"), &code);
        let mut maze = Running::spawn(command, None);
        let parent = || process("ppid", &name);
        eventually("the bot starts", || parent().is_some());
        let pid = Pid::from_raw(parent().unwrap().parse().unwrap()).unwrap();
        kill_process(pid, Signal::KILL).unwrap();
        maze.log("the sandbox of nosy was killed from outside");
        assert_eq!(maze.exit_code(), Some(1));
        assert!(fs::read_to_string(scene.path("out")).unwrap_or_default().lines().count() <= 1);
    }
}

#[test]
fn root_is_told_of_a_file_that_its_bot_could_not_read() {
    let scene = Scene::new(None);
    fs::set_permissions(scene.path("bot/nosy.py"), PermissionsExt::from_mode(0o600)).unwrap();
    let output = scene.command(&format!("{RUN} --sandbox"), "").output().unwrap();
    let is_told = String::from_utf8_lossy(&output.stderr).contains("may not read nosy.py");
    assert_eq!(is_told, rustix::process::geteuid().is_root());
}

#[test]
fn a_daemon_dies_with_its_sandbox_even_if_maze_is_killed() {
    let scene = Scene::new(None);
    let name = scene.unique("daemon");
    let code =
        format!("os.fork() or (os.setsid(), os.execv('/bin/sleep', ['{name}', '600'])); os.wait()");
    let bot = format!("nosy=python3 nosy.py {}", shell_words::quote(&code));
    let folder = format!("nosy={}", scene.path("bot").display());
    let arguments = shell_words::join(["--sandbox", "--bot", &bot, "--bot-dir", &folder]);
    let is_alive = || process("pid", &name).is_some();
    let maze = Running::maze(&format!("{RUN} {arguments}"), "");
    eventually("the daemon starts", is_alive);
    drop(maze);
    eventually("the daemon dies", || !is_alive());
}

#[test]
fn a_folder_and_a_maze_that_only_their_owner_can_open_work_and_a_repeat_is_sandboxed_too() {
    let scene = Scene::new(None);
    fs::set_permissions(scene.path("bot"), PermissionsExt::from_mode(0o700)).unwrap();
    fs::remove_file(scene.path("maze")).unwrap();
    Command::new("install").args(["-m", "700", MAZE]).arg(scene.path("maze")).status().unwrap();
    let output = scene.command(&format!("{RUN} --sandbox"), "exit(7)").output().unwrap();
    let table = String::from_utf8_lossy(&output.stdout);
    assert!(table.contains("exit status: 7") && table.contains(" --sandbox "), "{table}");
}

#[test]
fn without_bubblewrap_nothing_is_run() {
    let scene = Scene::new(None);
    let mut command = scene.command(&format!("{RUN} --sandbox"), "open('ran', 'w')");
    let output = command.env("PATH", scene.path("bot")).output().unwrap();
    assert!(
        String::from_utf8_lossy(&output.stderr).contains("bubblewrap (bwrap) is not on the PATH")
    );
    assert!(!output.status.success() && !scene.path("bot/ran").exists());
}

#[test]
fn what_ordinary_bots_do_works() {
    let code = "import multiprocessing, pathlib, shutil, sqlite3, subprocess, time
def use(method):
    with multiprocessing.get_context(method).Pool(3) as pool: pool.map(time.sleep, [0.2] * 3)
if __name__ == '__main__':
    table = b'x' * (150 << 20)
    for method in ['fork', 'forkserver', 'spawn']: use(method)
    with multiprocessing.Manager() as manager: manager.list([1])
    pathlib.Path('/tmp/touched').touch()
    shutil.copy2('/tmp/touched', '/tmp/copied')
    subprocess.run('touch /tmp/new && cp -p /tmp/new /tmp/copy && timeout 60 true', shell=True, check=True)
    sqlite3.connect('/tmp/notes').executescript('pragma journal_mode=wal; create table notes (note)')";
    for scene in Scene::for_each_user() {
        fs::write(scene.path("bot/ordinary.py"), code).unwrap();
        let code = "open('/dev/stdin'); open('/dev/stdout', 'w')
print(os.system('python3 ordinary.py'), file=open('/dev/stderr', 'w'), flush=True)";
        assert_eq!(scene.output(&format!("{RUN} --sandbox"), code), ["0\n"]);
    }
}

#[test]
fn a_bot_has_one_core_and_none_between_its_calls() {
    let scene = Scene::new(None);
    let name = scene.unique("worker");
    let code = format!(
        "print(len(os.sched_getaffinity(0)), file=sys.stderr)
attempt('cores', 'os.sched_setaffinity(0, range(64))')
attempt('continue', 'import signal; os.kill(0, signal.SIGCONT)')
attempt('timer', 'import ctypes; ctypes.CDLL(None).timer_create(0, None, bytes(8)) and os.stat(\"none\")')
import subprocess; subprocess.Popen(['{name}', '600'], executable='/bin/sleep', start_new_session=True)"
    );
    let mut command =
        scene.command("labyrinth match --only 0 --timeout 600 --sandbox --out out", &code);
    // The rival holds up the game at its first turn, until the file `go` appears.
    let rival = "import time
for line in sys.stdin:
    while 'take-turn' in line and not os.path.exists('go'): time.sleep(0.05)
    print('\"PASS\"' if 'take-turn' in line else '\"void\"', flush=True)";
    let rival = format!("rival=python3 nosy.py {}", shell_words::quote(rival));
    command.args(["--bot", &rival, "--bot-dir", "rival=bot"]);
    let mut maze = Running::spawn(command, None);
    eventually("its worker is stopped", || {
        process("stat", &name).is_some_and(|it| it.starts_with('T'))
    });
    fs::write(scene.path("bot/go"), "").unwrap();
    assert_eq!(maze.exit_code(), Some(0));
    let game = &scene.record()[0];
    assert_eq!(game["ejections"], json!([]));
    assert_eq!(stderr(game), "1\ncores closed\ncontinue closed\ntimer closed\n");
}

#[test]
fn a_bot_leaves_no_lock_and_no_time_for_another_to_read() {
    let scene = Scene::new(None);
    // The filter treats every file alike, so the bot's own stand in for `/usr` and `/dev/null`. A
    // second open file sees these locks as another bot would.
    let code = "import fcntl, struct
first, second = open('nosy.py'), open('nosy.py')
def is_seen(kind):
    asked = struct.pack('hhqqi', fcntl.F_WRLCK, 0, 0, 0, 0)
    fcntl.fcntl(first, kind, struct.pack('hhqqi', fcntl.F_RDLCK, 0, 0, 0, 0))
    return fcntl.fcntl(second, fcntl.F_OFD_GETLK, asked)[0] != fcntl.F_UNLCK
print([is_seen(it) for it in [fcntl.F_SETLK, fcntl.F_SETLKW, fcntl.F_OFD_SETLK, fcntl.F_OFD_SETLKW]], file=sys.stderr)
fcntl.flock(first, fcntl.LOCK_EX); fcntl.flock(second, fcntl.LOCK_EX | fcntl.LOCK_NB)
attempt('watch', 'import fcntl; fcntl.fcntl(os.open(\".\", 0), fcntl.F_NOTIFY, fcntl.DN_ACCESS)')
import time; file = open('/tmp/file', 'w'); before = os.stat('/tmp/file').st_ctime_ns; time.sleep(0.02)
os.utime(file.fileno()); os.utime('/tmp/file', (1, 1)); os.system('touch /tmp/file')
attempt('time', 'os.utime(\"/tmp/file\")')
print(os.stat('/tmp/file').st_ctime_ns == before, file=sys.stderr)";
    let expected = "[False, False, False, False]\nwatch closed\ntime closed\nTrue\n";
    assert_eq!(scene.output(&format!("{RUN} --sandbox"), code), [expected]);
}

/// Each host is an outer bubblewrap with a file mounted over a part of `/proc`, as in a container.
/// The kernel then refuses the sandbox a `/proc` of its own.
#[test]
fn a_host_that_forbids_namespaces_is_named_with_its_cure() {
    let cures = [
        "systempaths=unconfined",
        "apparmor_parser -r",
        "user.max_user_namespaces=",
        "userns_clone=1",
    ];
    let causes = [
        ("/.dockerenv", ""),
        ("/proc/sys/kernel/apparmor_restrict_unprivileged_userns", "1\n"),
        ("/proc/sys/user/max_user_namespaces", "0\n"),
        ("/proc/sys/kernel/unprivileged_userns_clone", "0\n"),
    ];
    let scene = Scene::new(None);
    for ((file, text), cure) in causes.into_iter().zip(cures) {
        fs::write(scene.path("setting"), text).unwrap();
        let mut host = Command::new("bwrap");
        host.args(
            "--unshare-user --uid 1000 --dev /dev --dir /tmp --bind /proc /proc --tmpfs /proc/sys"
                .split(' '),
        );
        for folder in ["/usr", "/bin", "/lib", "/lib64"] {
            host.args(["--ro-bind-try", folder, folder]);
        }
        host.arg("--ro-bind").arg(scene.path("setting")).arg(file);
        host.args([
            "--ro-bind",
            MAZE,
            "/maze",
            "/maze",
            "mouse",
            "run",
            "--sandbox",
            "--bot",
            "a=true",
        ]);
        let message = String::from_utf8(host.output().unwrap().stderr).unwrap();
        assert_eq!(cures.map(|it| message.contains(it)), cures.map(|it| it == cure), "{message}");
    }
}
