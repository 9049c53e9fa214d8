//! Which stretches of raw text are markup or addresses, and not words?

use std::ops::Range;

/// Longer than this, it is not taken for a tag. The bound keeps scanning linear.
const LONGEST_TAG: usize = 4096;
const INLINE: &str =
    "a abbr b big cite code del em font i ins mark s small span strike strong sub sup u wbr color size url";
const BLOCK: &str = "article blockquote body br center dd div dl dt h1 h2 h3 h4 h5 h6 head hr html iframe img li meta ol \
    p pre quote script section style table tbody td th title tr ul";
const DOMAINS: &str = "com cn org edu gov net io info cc tv co me hk tw uk jp de";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Markup {
    /// A tag that can stand inside a word.
    Inline,
    Block,
    Entity(char),
}

fn listed(list: &str, name: &str) -> bool {
    list.split(' ').any(|listed| listed.eq_ignore_ascii_case(name))
}

fn starts_with(text: &str, prefix: &str) -> bool {
    text.as_bytes().get(..prefix.len()).is_some_and(|start| start.eq_ignore_ascii_case(prefix.as_bytes()))
}

fn length_while(text: &str, test: impl Fn(u8) -> bool) -> usize {
    text.bytes().take_while(|&byte| test(byte)).count()
}

/// The markup that `text` starts with, and its length.
pub(super) fn leading(text: &str) -> Option<(Markup, usize)> {
    match text.as_bytes().first()? {
        b'<' => tag(text, "<", ">"),
        b'[' => tag(text, "[", "]"),
        b'&' if text.starts_with("&lt;") => tag(text, "&lt;", "&gt;").or_else(|| entity(text)),
        b'&' => entity(text),
        b']' => text.starts_with("]]>").then_some((Markup::Block, 3)),
        _ => None,
    }
}

fn tag(text: &str, open: &str, close: &str) -> Option<(Markup, usize)> {
    let inside = &text[open.len()..];
    let is_html = open != "[";
    if is_html && inside.starts_with("![CDATA[") {
        return Some((Markup::Block, open.len() + 8));
    }
    if open == "<" && inside.starts_with("!--") {
        return Some((Markup::Inline, through(text, "-->", "<!--").unwrap_or(4)));
    }
    let named = inside.strip_prefix(['/', '!', '?']).unwrap_or(inside);
    let name = &named[..length_while(named, |byte| byte.is_ascii_alphanumeric() || matches!(byte, b':' | b'-'))];
    if !name.starts_with(|first: char| first.is_ascii_alphabetic()) {
        return None;
    }
    let rest = &named[name.len()..];
    let window = &rest[..rest.floor_char_boundary(LONGEST_TAG)];
    let window = &window[..window.find(open).unwrap_or(window.len())];
    let attributes = &window[..window.find(close)?];
    let (is_inline, is_marked) = (listed(INLINE, name), named.len() < inside.len());
    let is_known = is_inline || listed(BLOCK, name);
    let is_bare = attributes.trim_matches([' ', '/']).is_empty();
    let has_values = attributes.contains('=') && (!is_html || attributes.starts_with(char::is_whitespace));
    // `a<b and c>d`, `List<String>` and `x[i]` are text.
    let is_tag = match is_html {
        true => is_marked || has_values || is_bare && (is_known || !name.contains(char::is_uppercase)),
        false => is_known && (has_values || is_bare && (is_marked || name.len() > 1)),
    };
    let mut length = text.len() - rest.len() + attributes.len() + close.len();
    if open == "<" && !is_marked && listed("script style", name) {
        length += through(&text[length..], &format!("</{name}>"), &format!("<{name}")).unwrap_or(0);
    }
    is_tag.then_some((if is_inline { Markup::Inline } else { Markup::Block }, length))
}

/// The length of `text` up to the end of `end`. Giving up at a second `opening` keeps scanning linear.
fn through(text: &str, end: &str, opening: &str) -> Option<usize> {
    for at in memchr::memchr2_iter(b'<', b'-', text.as_bytes()) {
        if starts_with(&text[at..], end) {
            return Some(at + end.len());
        }
        if at > 0 && starts_with(&text[at..], opening) {
            break;
        }
    }
    None
}

fn entity(text: &str) -> Option<(Markup, usize)> {
    // Crawlers escape text again and again: `&amp;amp;nbsp;`.
    let mut start = 1;
    while text[start..].starts_with("amp;") {
        start += 4;
    }
    let rest = &text[start..];
    let name = &rest[..length_while(rest, |byte| byte.is_ascii_alphanumeric() || byte == b'#')];
    let is_closed = rest[name.len()..].starts_with(';');
    if is_closed || name.starts_with('#') || listed("nbsp quot ldquo rdquo mdash hellip middot", name) {
        let written = format!("&{name};");
        let decoded = html_escape::decode_html_entities(&written);
        if decoded != written {
            return Some((Markup::Entity(decoded.chars().next()?), start + name.len() + usize::from(is_closed)));
        }
    }
    (start > 1).then_some((Markup::Entity('&'), start))
}

/// Looks at the stretch of name characters around `at`, which holds `.`, `:` or `@`. Gives the URL or e-mail
/// address there or, failing that, the offset from which it is worth looking again.
pub(super) fn address(text: &str, at: usize) -> Result<Range<usize>, usize> {
    let in_name = |byte: u8| byte.is_ascii_alphanumeric() || matches!(byte, b'.' | b'-' | b'_' | b'+' | b'%');
    let in_url = |byte: u8| byte.is_ascii_graphic() && !b"<>\"'()[]{}|\\^`".contains(&byte);
    let back = |test: &dyn Fn(u8) -> bool| at - text[..at].bytes().rev().take_while(|&byte| test(byte)).count();
    let url = |start: usize| {
        let whole = &text[start..at + length_while(&text[at..], in_url)];
        start..start + whole.trim_end_matches(['.', ',', ';', '!', '?']).len()
    };
    if text[at..].starts_with("://") {
        return Ok(url(back(&|byte| byte.is_ascii_alphabetic())));
    }
    if text.as_bytes()[at] == b':' {
        return Err(at + 1);
    }
    let (start, end) = (back(&in_name), at + length_while(&text[at..], in_name));
    if let Some(rest) = text[end..].strip_prefix('@') {
        let host = rest[..length_while(rest, in_name)].trim_end_matches('.');
        let is_host =
            host.rsplit_once('.').is_some_and(|(_, last)| last.bytes().all(|byte| byte.is_ascii_alphabetic()));
        return if is_host { Ok(start..end + 1 + host.len()) } else { Err(end + 1) };
    }
    let host = text[start..end].trim_end_matches('.');
    let Some((name, domain)) = host.rsplit_once('.') else { return Err(end) };
    // `ASP.NET` and `socket.io` are names.
    let is_sure = name.contains('.') || text[end..].starts_with('/') || matches!(domain, "com" | "cn" | "org");
    let is_url =
        starts_with(host, "www.") || is_sure && !name.is_empty() && DOMAINS.split(' ').any(|known| known == domain);
    match is_url {
        true if text[end..].starts_with(['/', ':', '?']) => Ok(url(start)),
        true => Ok(start..start + host.len()),
        false => Err(end),
    }
}
