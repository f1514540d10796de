//! The menus without a game behind them, for Studio's preview of a theme.

use twinray_level::Rules;
use twinray_view::SimulationPresenter;

use super::menu::{Menu, MenuContext, PageId};
use super::settings::Settings;
use super::ui::UiStyle;

/// Draws a menu of a game with `rules` over the last scene of `presenter`: with a `title`, the title
/// screen, and otherwise a page of options. It is for Studio, and no part of the library's API.
pub fn paint_menu_preview(
    presenter: &mut SimulationPresenter,
    rules: &Rules,
    title: Option<&str>,
    tick: u64,
) {
    let page = if title.is_some() { PageId::Title } else { PageId::Controls };
    let (title, words) = (title.map(String::from), rules.words.clone());
    let context = MenuContext { title, words, ..MenuContext::default() };
    let style = UiStyle::of(presenter, tick);
    Menu::new(page, context, Settings::default()).paint(presenter.last_scene(), &style);
}
