//! Joins the style sheets into one, and takes comments and spaces out of it and of the scripts.

use anyhow::{Context, Result, anyhow};

use super::site::Site;

/// Each of its `@import "NAME";` lines is replaced by that file.
const STYLE: &str = "style.css";

pub(super) fn minify(assets: &mut Site) -> Result<()> {
    if assets.contains_key(STYLE) {
        let mut joined = String::new();
        for line in take_text(assets, STYLE)?.lines() {
            let import = line.strip_prefix("@import \"");
            match import.and_then(|rest| rest.strip_suffix("\";")) {
                Some(name) => joined += &take_text(assets, name)?,
                None => joined += line,
            }
            joined.push('\n');
        }
        let style = minifier::css::minify(&joined).map_err(|why| anyhow!("{STYLE}: {why}"))?;
        assets.insert(STYLE.into(), style.to_string().into());
    }
    for name in Vec::from_iter(assets.keys().filter(|it| it.ends_with(".js")).cloned()) {
        let source = take_text(assets, &name)?;
        let script = minifier::js::minify(&source).map_err(|why| anyhow!("{name}: {why}"))?;
        assets.insert(name, script.to_string().into());
    }
    Ok(())
}

fn take_text(assets: &mut Site, name: &str) -> Result<String> {
    let bytes = assets.remove(name);
    let bytes = bytes.with_context(|| format!("there is no {name} to import"))?;
    String::from_utf8(bytes).with_context(|| format!("{name} is not UTF-8"))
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
        let (a, b) = (
            ("a.css", "a { top: 0 }"),
            ("b.css", "/* B. */ b { top: 1px }"),
        );
        let mut assets = site(&[imports, a, b]);

        minify(&mut assets).unwrap();

        assert_eq!(assets, site(&[(STYLE, "b{top:1px}a{top:0}")]));
        let error = minify(&mut site(&[imports, b])).unwrap_err();
        assert_eq!(error.to_string(), "there is no a.css to import");
    }
}
