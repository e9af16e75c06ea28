//! Starting, talking to and stopping real processes.

#![cfg(unix)]

use std::thread;
use std::time::{Duration, Instant};

use maze_arena::bot::{Bot, BotCommand, Channel, ChannelError, SpecError, Stop};
use maze_arena::mouse::batch::Config;
use maze_arena::mouse::remote::Runner;
use maze_mouse::{Ending, Style};

const PATIENCE: Duration = Duration::from_secs(60);

fn shell(script: &str, stop: &Stop) -> Channel {
    let line = shell_words::join(["sh", "-c", script]);
    let mut channel = BotCommand::new("test", &line).unwrap().start(stop).unwrap();
    channel.start_timer(PATIENCE);
    channel
}

#[test]
fn a_spec_is_a_house_name_or_a_named_command() {
    assert!(matches!("scout".parse(), Ok(Bot::House(maze_mouse::House::Scout))));
    assert_eq!(
        "mine=env A=1 'my bot'".parse::<Bot<maze_mouse::House>>().unwrap().to_string(),
        "mine"
    );
    assert_eq!("=cat".parse::<Bot<maze_mouse::House>>().err(), Some(SpecError::BadName));
    assert_eq!("mine= ".parse::<Bot<maze_mouse::House>>().err(), Some(SpecError::NoCommand));
    assert_eq!("mine=cat 'x".parse::<Bot<maze_mouse::House>>().err(), Some(SpecError::OpenQuote));
    assert!(matches!("bot.py".parse::<Bot<maze_mouse::House>>(), Err(SpecError::UnknownHouse(_))));
}

#[test]
fn a_command_that_cannot_start_says_why() {
    let mut command = BotCommand::new("mine", "no-such-program").unwrap();
    let message = command.start(&Stop::new()).unwrap_err().to_string();
    assert!(message.contains("mine: `no-such-program`") && message.contains("PATH"), "{message}");
    command.directory = Some("no-such-directory".into());
    let message = command.start(&Stop::new()).unwrap_err().to_string();
    assert!(message.contains("no-such-directory is not a directory"), "{message}");
}

#[test]
fn a_house_name_given_as_a_command_is_explained() {
    let Ok(Bot::<maze_labyrinth::House>::Command(command)) = "a=euclid".parse() else { panic!() };
    let message = command.start(&Stop::new()).unwrap_err().to_string();
    assert!(message.contains("a house bot") && message.contains("euclid in place of a=euclid"));
}

#[test]
fn lines_are_read_until_the_process_exits() {
    let mut bot = shell("printf 'a\\nb'; echo oops >&2; printf 'c\\nhalf'; exit 3", &Stop::new());
    assert_eq!(bot.read_line().unwrap(), b"a");
    assert_eq!(bot.read_line().unwrap(), b"bc");
    assert_eq!(bot.read_line(), Err(ChannelError::Closed));
    assert_eq!(bot.unread(), b"half");
    let ending = bot.finish(PATIENCE);
    assert_eq!((ending.status.unwrap().code(), ending.stderr), (Some(3), vec!["oops".into()]));
}

#[test]
fn a_deadline_covers_the_whole_line_and_the_whole_write() {
    let mut bot = shell("while :; do printf x; sleep 0.02; done", &Stop::new());
    bot.start_timer(Duration::from_millis(200));
    assert_eq!(bot.read_line(), Err(ChannelError::TimedOut));
    bot.start_timer(Duration::from_millis(200));
    assert_eq!(bot.send(&vec![b'x'; 4 << 20]), Err(ChannelError::TimedOut));
    assert_eq!(bot.finish(Duration::ZERO).status, None);
}

#[test]
fn an_endless_line_is_refused() {
    let mut bot = shell("cat /dev/zero", &Stop::new());
    assert_eq!(bot.read_line(), Err(ChannelError::TooLong));
}

#[test]
fn a_flood_on_standard_error_blocks_nothing_and_only_its_end_is_kept() {
    let mut bot = shell("seq 500000 >&2; echo done", &Stop::new());
    assert_eq!(bot.read_line().unwrap(), b"done");
    let expected: Vec<_> = (499_989..=500_000).map(|line| line.to_string()).collect();
    assert_eq!(bot.finish(PATIENCE).stderr, expected);
}

#[test]
fn a_stop_ends_a_wait() {
    let stop = Stop::new();
    let mut bot = shell("sleep 600", &stop);
    thread::spawn(move || stop.request());
    assert_eq!(bot.read_line(), Err(ChannelError::Stopped));
}

#[test]
fn dropping_a_bot_kills_its_children() {
    let mut bot = shell("trap '' TERM; sleep 600 & echo $!; wait", &Stop::new());
    let child = String::from_utf8(bot.read_line().unwrap().to_vec()).unwrap();
    let is_running = || {
        let ps = std::process::Command::new("ps").args(["-o", "stat=", "-p", &child]).output();
        ps.unwrap().stdout.trim_ascii().first().is_some_and(|&state| state != b'Z')
    };
    assert!(is_running());
    drop(bot);
    let deadline = Instant::now() + PATIENCE;
    while is_running() {
        assert!(Instant::now() < deadline, "process {child} lives on");
    }
}

#[test]
fn a_watched_mouse_may_wait_for_reset_longer_than_its_whole_time() {
    let script = "ask() { echo $1; read _; }; ask wasReset; sleep 1.2; ask wasReset; ask turnLeft";
    let bot = BotCommand::new("test", &shell_words::join(["sh", "-c", script])).unwrap();
    let config = Config { max_time: "1".parse().unwrap(), ..Config::default() };
    let (maze, stop) = (Style::Rooms.generate(22, 1, 0).unwrap(), Stop::new());
    let report = Runner::new(&bot, &config, &stop).run_live(&maze, maze.starts()[0], |_, _| ());
    assert_eq!(report.unwrap().outcome.ending, Ending::Exit);
}

#[cfg(target_os = "linux")]
#[test]
fn a_shown_folder_is_read_only_at_its_own_path_and_hides_what_is_hidden() {
    use std::fs;
    use std::os::unix::net::UnixListener;
    use std::process::Command;

    use maze_arena::bot::{Limits, Sandbox};

    let [bot, shown] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let path = |name| shown.path().join(name);
    fs::create_dir(path("league")).unwrap();
    fs::write(path("league/secret"), "").unwrap();
    fs::write(path("library"), "shared\n").unwrap();
    let _listener = UnixListener::bind(path("socket")).unwrap();
    let sandbox = Sandbox {
        shown: vec![shown.path().into()],
        hidden: vec![path("league")],
        ..Sandbox::new(Limits::GAME)
    };
    let script = "cd $0; cat library; ls league; mkdir new league/new
        python3 -c 'from socket import *; print(socket(AF_UNIX).connect_ex(\"socket\"))'";
    let mut command = Command::new("sh");
    command.args(["-c", script]).arg(shown.path()).current_dir(&bot);
    let output = sandbox.run(&command, PATIENCE).unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stdout), "shared\n1\n", "1 is EPERM");
    assert_eq!(String::from_utf8_lossy(&output.stderr).matches("Read-only").count(), 2);
}
