//! Pages in the site's format, for a fictional puzzle.

use crate::server::{RawResponse, build_response};

pub const PART_ONE: &str = r#"<article class="day-desc"><h2>--- Day 9: Sock Drawer ---</h2>
<p>A sock looks <em>like this</em>:</p>
<pre><code>_/
</code></pre>
<p>For example, take this <a href="/2022/day/1">drawer</a>:</p>
<pre><code>  <em>red</em> &lt;2&gt;
blue *3*
</code></pre>
<ul><li>There are <em><code>2</code></em> red socks.</li></ul>
<p>In all, it holds <code><em>5</em></code> socks.</p></article>"#;

pub const PART_TWO: &str = r#"<article class="day-desc"><h2 id="part2">--- Part Two ---</h2>
<p>Only pairs count, so that makes <code><em>4</em></code>.</p></article>"#;

/// That puzzle's input.
pub const SOCKS: &str = "red <7>\nblue *1*\n";

pub fn format_accepted(answer: &str) -> String {
    format!("<p>Your puzzle answer was <code>{answer}</code>.</p>")
}

pub fn page_response(main: &[&str]) -> RawResponse {
    html_response(
        r#"<a href="/2022/auth/logout">[Log Out]</a><div class="user">me</div>"#,
        &main.concat(),
    )
}

pub fn logged_out_response() -> RawResponse {
    html_response(r#"<a href="/2022/auth/login">[Log In]</a>"#, PART_ONE)
}

pub fn verdict_response(text: &str) -> RawResponse {
    page_response(&["<article><p>", text, "</p></article>"])
}

pub fn right_response() -> RawResponse {
    verdict_response("That's the right answer!  Well done.")
}

pub fn wrong_response(hint: &str) -> RawResponse {
    verdict_response(&format!(
        "That's not the right answer{hint}.  Please wait one minute before trying again."
    ))
}

fn html_response(header: &str, main: &str) -> RawResponse {
    let html = format!(
        "<!DOCTYPE html><html><body><header>{header}</header><main>{main}</main></body></html>"
    );
    build_response(200, "text/html", html)
}
