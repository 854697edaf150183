//! Reads the lines of a transcript.

pub enum Step<'a> {
    /// Starts a new server with these flags.
    Server(Vec<&'a str>),
    /// Each of these clients does the same in turn.
    Clients(Vec<&'a str>, Act<'a>),
}

#[derive(Clone, Copy)]
pub enum Act<'a> {
    ConnectInJson,
    Send(&'a str),
    Expect(&'a str),
    Await(&'a str),
    Forbid(&'a str),
    Close,
    ExpectClosed,
}

/// The lines that say something, with their numbers. An indented line continues the one before.
pub fn lines(text: &str) -> Vec<(usize, String)> {
    let mut lines: Vec<(usize, String)> = Vec::new();
    for (number, line) in (1..).zip(text.lines()) {
        match lines.last_mut() {
            _ if line.trim().is_empty() || line.starts_with('#') => {}
            Some((_, begun)) if line.starts_with(' ') => *begun += &format!(" {}", line.trim()),
            _ => lines.push((number, line.to_owned())),
        }
    }
    lines
}

pub fn parse(line: &str) -> Result<Step<'_>, String> {
    if let Some(flags) = line.strip_prefix("server") {
        return Ok(Step::Server(shell_words(flags)));
    }
    let (names, act) = if let Some(at) = line.find(['>', '<', '~', '!']) {
        let rest = &line[at + 1..];
        let text = rest.strip_prefix(' ').unwrap_or(rest);
        let act = match &line[at..=at] {
            ">" => Act::Send(text),
            "<" => Act::Expect(text),
            "~" => Act::Await(text),
            _ => Act::Forbid(text),
        };
        (&line[..at], act)
    } else if let Some(names) = line.strip_prefix("json ") {
        (names, Act::ConnectInJson)
    } else if let Some(names) = line.strip_suffix(" closes") {
        (names, Act::Close)
    } else if let Some(names) = line.strip_suffix(" is disconnected") {
        (names, Act::ExpectClosed)
    } else {
        return Err("this is not a line of a transcript".to_owned());
    };
    match names.split_whitespace().collect::<Vec<_>>() {
        names if names.is_empty() => Err("no client is named".to_owned()),
        names => Ok(Step::Clients(names, act)),
    }
}

/// Splits at spaces, except between double quotes.
fn shell_words(text: &str) -> Vec<&str> {
    let parts = text.split('"').zip([false, true].into_iter().cycle());
    parts
        .flat_map(
            |(part, quoted)| if quoted { vec![part] } else { part.split_whitespace().collect() },
        )
        .collect()
}
