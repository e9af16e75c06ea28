use super::*;

fn names(roster: &[u8], column: Option<&str>) -> Vec<String> {
    let people = parse(roster, column).unwrap().people;
    people.into_iter().map(|person| person.team.unwrap_or(person.name)).collect()
}

#[test]
fn every_spelling_of_a_list_gives_the_same_names() {
    let utf_16 = "\u{feff}Id\tName\r\n1\tAda King\r\n2\tZoë Li\r\n".encode_utf16();
    let utf_16: Vec<u8> = utf_16.flat_map(u16::to_le_bytes).collect();
    for roster in [
        "Ada King\nZoë Li".as_bytes(),
        "\u{feff}name,email\r\nAda King,a@example.org\r\n\"Zoë  Li \",\r\n,\r\n".as_bytes(),
        "Class 4b;;\n;;\nMark;Last name;First name\n1,5;King;Ada\n2;Li;Zoë\n".as_bytes(),
        "Name,Mark\nAda King,1\nZoë Li,2\nTotal,3\n".as_bytes(),
        "Name,ID\nAda King,1\nZoë Li,2\nTotal,3\n".as_bytes(),
        "Name,Email\nAda King,a@example.org\nZoë Li,\nTotal (2 students),\n".as_bytes(),
        "Ada King\nZoë Li\nTotal: 2 people\nAverage (out of 10)\n2 students\n".as_bytes(),
        "First name;Last name\nAda;King\nZoë;Li\nTotal;2\n".as_bytes(),
        "```csv\nAda King\nZoe\u{308} Li\n```\n".as_bytes(),
        "| Id | Name |\n|--:|:---|\n| 1 | Ada King |\n| 2 | Zoë Li |\n".as_bytes(),
        "Name\r====\r- Ada King\r- Zoë Li\r".as_bytes(),
        "## Class 4b\n\n1. Ada King\n2. Zoë\u{200b} Li\n".as_bytes(),
        "Name,Note\nAda King,\"new; name; see form\"\nZoë Li,\n".as_bytes(),
        &utf_16,
    ] {
        assert_eq!(names(roster, None), ["Ada King", "Zoë Li"]);
    }
    assert_eq!(names(b"Name,User ID\nAda,ak1\n", Some("user id")), ["ak1"]);
    assert_eq!(names(b"1. FC Maze\nAda\n", None), ["1. FC Maze", "Ada"]);
    let totals = b"Name,Email\nAda Total,\n\"Total, Bo\",\nTotal (Cy),c@example.org\n";
    assert_eq!(names(totals, None), ["Ada Total", "Total, Bo", "Total (Cy)"]);
}

#[test]
fn a_list_in_doubt_is_refused_with_the_place() {
    for (roster, message) in [
        (&b"Name\nAda\nBob\nada\n"[..], "lines 2 and 4 both name ada"),
        (b"Name\r\nAda\r\n\r\nada\r\n", "lines 2 and 4 both name ada"),
        ("Zoë\nZoe\u{308}\n".as_bytes(), "lines 1 and 2 both name Zoë"),
        (b"Name,Note\nAda,\"late\nBob,\n", "line 2 opens a quote"),
        (b"Name\nKing, Ada\n", "line 2 has more cells"),
        (b"Mark,Name\n1,\n", "Skipped line 2, 1: not a person"),
        (b"Name,ID\nAda,1\nada,1\n", "lines 2 and 3 both name ada"),
        (b"1,Ada\n2,Bob\n", "--column"),
        (b"Zo\xeb\n", "CSV UTF-8"),
        (b"Name\n", "no names"),
    ] {
        let error = parse(roster, None).unwrap_err();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn a_grade_book_gives_its_students_and_the_columns_that_it_knows_them_by() {
    for (roster, kept, skipped) in [
        (
            "Student,ID,SIS User ID,Section,Email essay (12),Final Score\n,,,,Muted,\n\
            Mögliche Punkte,,,,10,(read only)\nAda King,7,k1,A,,\nZoë Li,8,l2,A,,\n\"Student, Test\",9,,A,,\n",
            "Student,ID,SIS User ID,Section",
            3,
        ),
        (
            "First name,Last name,ID number,Department,Email address,Quiz: ID (Real),Last downloaded\n\
            Ada,King,,CS,a@example.org,-,1\nZoë,Li,,CS,z@example.org,-,1\nOverall average,,,,,5,\n",
            "First name,Last name,ID number,Email address",
            1,
        ),
        (
            "Last Name\tFirst Name\tUsername\tStudent ID\tAvailability\tLogin [Total Pts: 5] |12\n\
            King\tAda\tak\t1\tYes\t\nLi\tZoë\tzl\t\tYes\t\n",
            "Last Name,First Name,Username,Student ID",
            0,
        ),
        (
            "Full Name,SID,Email,Role,Submission ID\nAda King,1,a@example.org,Student,5\n\
            Bo Lee,,b@example.org,TA,\nZoë Li,2,z@example.org,Student,6\nZoë Li,2,z@example.org,Student,7\n",
            "Full Name,SID,Email",
            2,
        ),
        (
            "Last Name,First Name,Courriel,Essay\nFecha,,,May 1\nClass,average,,7\n\
            King,Ada,a@example.org,\nLi,Zoë,,\n",
            "Last Name,First Name,Courriel",
            2,
        ),
        ("name,user_id,group_id,Paid\nAda King,1,4,yes\nZoë Li,2,4,no\n", "name,user_id", 0),
    ] {
        let Roster { people, notes } = parse(roster.as_bytes(), None).unwrap();
        assert_eq!(names(roster.as_bytes(), None), ["Ada King", "Zoë Li"]);
        let headings: Vec<&str> = people[1].cells.iter().map(|cell| &*cell.0).collect();
        assert_eq!((&*headings.join(","), notes.len()), (kept, 1 + skipped), "{notes:?}");
    }
}

#[test]
fn someone_without_a_name_goes_by_an_id_that_stays_private() {
    for (roster, name) in [
        ("identifier,github_username,github_id,name\nak1,,,\n", "ak1"),
        ("assignment_name,github_username,points\nmaze,ak1,0\n", "ak1"),
        ("Vorname,Email\nStudent,a@example.org\n", "a@example.org"),
        ("E-mail\na@example.org\n", "a@example.org"),
        ("id@mail.example.org\n", "id@mail.example.org"),
    ] {
        let [person] = &parse(roster.as_bytes(), None).unwrap().people[..] else {
            panic!("{roster}")
        };
        assert_eq!((&*person.name, person.is_name_private), (name, true));
    }
    assert_eq!(names(b"Sid\nDAVID\nMax\n", None), ["Sid", "DAVID", "Max"]);
}

#[test]
fn a_column_beside_the_names_makes_teams() {
    for (roster, column) in [
        ("Name,Table\nAda,Red\nBob,Red\nCy,\nAda,Blue\n", Some("table")),
        ("Team,Email\nRed,a@example.org\nRed,b@example.org\nBlue,\n", None),
    ] {
        assert_eq!(names(roster.as_bytes(), column), ["Red", "Red", "Blue"]);
    }
}
