//! The manual's examples as files, so that a page's picture shows what its own code blocks make.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::PictureMaker;
use crate::{checkout, process};

impl PictureMaker {
    /// Writes the tutorial's game, a level for each recipe, and the first example of two other pages.
    pub(super) fn write_examples(&self) -> Result<()> {
        self.follow_tutorial()?;
        self.follow_recipes()?;
        for (name, file) in [("formats", "hall.toml"), ("importing", "dungeon.txt")] {
            let page = page(name)?;
            let example = blocks(&page).find(|(language, _)| !language.is_empty());
            let (_, text) = example.context("the page has no example")?;
            fs::write(self.scratch.join(file), text)?;
        }
        Ok(())
    }

    fn follow_tutorial(&self) -> Result<()> {
        process::run(self.twinray(&self.scratch).args(["new", "my-game"]))?;
        let game = self.scratch.join("my-game");
        for (language, text) in blocks(&page("tutorial")?) {
            if let Some(args) = text.strip_prefix("twinray render ") {
                let mut render = self.twinray(&game);
                render.args(["render", "--renderer=cpu"]).args(args.split_whitespace());
                process::run(&mut render)?;
            } else if let Some((file, text)) = named_file(text) {
                apply(&game.join(file), language, text)?;
            }
        }
        Ok(())
    }

    /// The recipe "A pit" becomes `recipes/levels/a-pit.toml`.
    fn follow_recipes(&self) -> Result<()> {
        process::run(self.twinray(&self.scratch).args(["new", "recipes"]))?;
        let (game, page) = (self.scratch.join("recipes"), page("recipes")?);
        let (opening, recipes) = page.split_once("\n## ").context("there are no recipes")?;
        for recipe in recipes.split("\n## ") {
            let heading = recipe.lines().next().unwrap_or_default();
            let level = format!("levels/{}.toml", heading.to_lowercase().replace(' ', "-"));
            for (language, text) in blocks(opening).chain(blocks(recipe)) {
                let (file, text) = named_file(text).unwrap_or((&level, text));
                apply(&game.join(file), language, text)?;
            }
        }
        Ok(())
    }
}

fn page(name: &str) -> Result<String> {
    Ok(fs::read_to_string(checkout().join(format!("docs/{name}.md")))?)
}

/// The language and the text of each code block.
fn blocks(markdown: &str) -> impl Iterator<Item = (&str, &str)> {
    markdown.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'))
}

/// The file that a block's first line names, and the rest of the block.
fn named_file(text: &str) -> Option<(&str, &str)> {
    text.strip_prefix("# ")?.split_once('\n')
}

/// Edits `file` with a diff, or adds any other block to its end.
fn apply(file: &Path, language: &str, text: &str) -> Result<()> {
    let old = fs::read_to_string(file).unwrap_or_default();
    if language != "diff" {
        return Ok(fs::write(file, old + text)?);
    }
    let [before, after] = ['+', '-'].map(|mark| {
        let lines = text.lines().filter(|line| !line.starts_with(mark));
        String::from_iter(lines.flat_map(|line| [line.get(1..).unwrap_or_default(), "\n"]))
    });
    ensure!(old.contains(&before), "{} lacks these lines:\n{before}", file.display());
    Ok(fs::write(file, old.replacen(&before, &after, 1))?)
}
