//! Joins the style sheets into one, and takes comments and indents out of it and of the scripts.
//! Gzip leaves little else for a full minifier to save.

use anyhow::{Context, Result};

use super::site::Site;

/// Each of its `@import "NAME";` lines is replaced by that file.
const STYLE: &str = "style.css";

pub(super) fn minify(assets: &mut Site) -> Result<()> {
    let is_source = |name: &&String| *name == STYLE || name.ends_with(".js");
    for name in Vec::from_iter(assets.keys().filter(is_source).cloned()) {
        let code = take_code(assets, &name)?;
        assets.insert(name, code.into());
    }
    Ok(())
}

/// A file and its imports, without the comments that start a line.
fn take_code(assets: &mut Site, name: &str) -> Result<String> {
    let bytes = assets.remove(name);
    let bytes = bytes.with_context(|| format!("there is no {name} to import"))?;
    let text = String::from_utf8(bytes).with_context(|| format!("{name} is not UTF-8"))?;
    let (mut code, mut rest) = (String::new(), text.trim_start());
    while !rest.is_empty() {
        let end = if rest.starts_with("/*") { "*/" } else { "\n" };
        let (line, after) = rest.split_once(end).unwrap_or((rest, ""));
        let import = line.trim_end().strip_prefix("@import \"");
        match import.and_then(|it| it.strip_suffix("\";")) {
            Some(name) => code += &take_code(assets, name)?,
            None if line.starts_with("/*") || line.starts_with("//") => {}
            None => code.extend([line.trim_end(), "\n"]),
        }
        rest = after.trim_start();
    }
    Ok(code)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn site(files: &[(&str, &str)]) -> Site {
        Site::from_iter(files.iter().map(|&(name, text)| (name.into(), text.into())))
    }

    #[test]
    fn imports_are_joined_in_order_and_a_missing_one_is_named() {
        let imports = (STYLE, "@import \"b.css\";\r\n@import \"a.css\";");
        let (a, b) = (("a.css", "a {}"), ("b.css", "/* B,\n twice. */ b {}"));
        let mut assets = site(&[imports, a, b]);

        minify(&mut assets).unwrap();

        assert_eq!(assets, site(&[(STYLE, "b {}\na {}\n")]));
        let error = minify(&mut site(&[imports, b])).unwrap_err();
        assert_eq!(error.to_string(), "there is no a.css to import");
    }

    #[test]
    fn what_looks_like_a_comment_inside_a_line_is_kept() {
        let mut assets = site(&[("a.js", "// A.\n  open('http://a/*');\n")]);

        minify(&mut assets).unwrap();

        assert_eq!(assets, site(&[("a.js", "open('http://a/*');\n")]));
    }
}
