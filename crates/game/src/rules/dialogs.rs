//! Dialogs: which one opens, its pages, and its choices.

use std::borrow::Cow;

use twinray_fixed::Fixed;
use twinray_level::{Dialog, Sound, Word};

use crate::logic::Conversation;
use crate::{Buttons, Input, Modal, Simulation};

/// The page of a dialog that is open, with its variables filled in.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct DialogPage<'a> {
    /// Who speaks.
    pub speaker: Cow<'a, str>,
    /// The name of their sprite.
    pub portrait: Option<&'a str>,
    /// What they say.
    pub text: Cow<'a, str>,
    /// Whether more pages follow.
    pub has_more: bool,
    /// The answers that it offers.
    pub choices: Vec<Cow<'a, str>>,
    /// The index of the one that is highlighted.
    pub selected: usize,
}

impl Simulation {
    /// The page that is open, if one is.
    pub fn page(&self) -> Option<DialogPage<'_>> {
        let Some(Modal::Dialog { page, .. }) = self.state.level.modal else { return None };
        let written = self.dialog().and_then(|dialog| {
            let (text, has_more) = (dialog.pages.get(page)?, page + 1 < dialog.pages.len());
            let choices = self.offered().map(|index| self.fill_in(&dialog.choices[index].text));
            Some(DialogPage {
                speaker: self.fill_in(&dialog.speaker),
                portrait: dialog.portrait.as_deref(),
                text: self.fill_in(text),
                has_more,
                choices: choices.filter(|_| !has_more).collect(),
                selected: self.state.level.conversation.selected,
            })
        });
        let text = self.prepared.rules.words[Word::DefaultDialog].into();
        written.or(Some(DialogPage { text, ..DialogPage::default() }))
    }

    fn dialog(&self) -> Option<&Dialog> {
        let Some(Modal::Dialog { name, .. }) = &self.state.level.modal else { return None };
        self.prepared.level.dialogs.get(name.as_ref()?)
    }

    /// The indices of the choices on offer. An update to the level may have taken some away.
    fn offered(&self) -> impl Iterator<Item = usize> {
        let count = self.dialog().map_or(0, |dialog| dialog.choices.len());
        self.state.level.conversation.offered.iter().copied().filter(move |&index| index < count)
    }

    /// Opens the first dialog whose conditions hold, from `name` along each `otherwise`. With no
    /// name, it is that of a talker who has none.
    pub(super) fn open_dialog(&mut self, name: Option<&String>, subject: Option<usize>) {
        let prepared = self.prepared.clone();
        let dialogs = &prepared.logic.dialogs;
        let chain = std::iter::successors(name, |&name| {
            prepared.level.dialogs.get(name)?.otherwise.as_ref()
        });
        let mut compiled = chain.take(dialogs.len()).map_while(|name| dialogs.get_key_value(name));
        let found = compiled.find(|(_, dialog)| self.passes(&dialog.tests, subject));
        if name.is_some() && found.is_none() {
            return;
        }
        let choices = found.map_or(&[][..], |(_, dialog)| &dialog.choices);
        let offered = Vec::from_iter(
            (0..choices.len()).filter(|&at| self.passes(&choices[at].tests, subject)),
        );
        // The player may still be walking.
        let is_held = !offered.is_empty();
        let level_state = &mut self.state.level;
        level_state.conversation = Conversation { subject, offered, selected: 0, is_held };
        level_state.modal =
            Some(Modal::Dialog { name: found.map(|(name, _)| name.clone()), page: 0 });
        self.sound(Sound::PAGE, None);
    }

    /// Runs one tick of a dialog. Use turns the page. Skip closes the dialog, or goes to its choices
    /// if it has any.
    pub(super) fn run_dialog(&mut self, input: &Input) {
        let last = self.dialog().map_or(0, |dialog| dialog.pages.len().saturating_sub(1));
        let offered = Vec::from_iter(self.offered());
        let Some(Modal::Dialog { page, .. }) = &mut self.state.level.modal else { return };
        let [uses, skips] = [Buttons::USE, Buttons::SKIP].map(|it| input.buttons.contains(it));
        match (*page < last, offered.is_empty()) {
            (true, false) if skips => *page = last,
            (_, true) if skips => return self.close_dialog(None),
            (true, _) if uses => *page += 1,
            (false, true) if uses => return self.close_dialog(None),
            (false, false) => return self.run_choices(input, &offered),
            _ => return,
        }
        self.sound(Sound::PAGE, None);
    }

    /// Runs one tick of a dialog's choices. A number key chooses at once. Walking or changing weapon
    /// moves the highlight, and use chooses.
    fn run_choices(&mut self, input: &Input, offered: &[usize]) {
        let conversation = &mut self.state.level.conversation;
        let is_held = input.forward.0.unsigned_abs() >= Fixed::HALF.0.unsigned_abs();
        let is_pushed = !std::mem::replace(&mut conversation.is_held, is_held) && is_held;
        let pressed = |button| input.buttons.contains(button);
        let down = is_pushed && input.forward.0 < 0 || pressed(Buttons::NEXT_WEAPON);
        let up = is_pushed && input.forward.0 > 0 || pressed(Buttons::PREVIOUS_WEAPON);
        let count = offered.len();
        conversation.selected =
            (conversation.selected % count + count + usize::from(down) - usize::from(up)) % count;
        let place = usize::from(input.slot).checked_sub(1);
        let place = place.or(pressed(Buttons::USE).then_some(conversation.selected));
        if let Some(&choice) = place.and_then(|place| offered.get(place)) {
            self.close_dialog(Some(choice));
        } else if down != up {
            self.sound(Sound::MENU, None);
        }
    }

    fn close_dialog(&mut self, choice: Option<usize>) {
        let subject = std::mem::take(&mut self.state.level.conversation).subject;
        let Some(Modal::Dialog { name, .. }) = self.state.level.modal.take() else { return };
        let dialog = name.and_then(|name| self.prepared.logic.dialogs.get(&name));
        let program = dialog.and_then(|it| choice.map_or(it, |at| &it.choices[at]).program);
        self.sound(Sound::PAGE, None);
        self.start(program, subject);
    }
}
