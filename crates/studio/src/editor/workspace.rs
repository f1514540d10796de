//! The workspace: an open level with its preview, tools, panels and background tasks.

use std::cell::RefCell;
use std::time::{Duration, Instant};

use imgui::Ui;
use twinray_bundle::ExportReport;
use twinray_shell::{BackgroundTask, Waker};
use twinray_sound::SoundError;

use super::EditorOptions;
use super::file_changes::FileChanges;
use crate::catalogue::AssetCatalogue;
use crate::document::Document;
use crate::panels::{EditorServices, PanelContext, Panels, WidgetRequests};
use crate::preview::LevelPreview;
use crate::project::{Autosave, GameWatcher, Playtest, Project, ProjectSnapshot};
use crate::request::Request;
use crate::tools::ToolState;
use crate::ui_render::UiImages;

/// The least time between two autosaves.
const AUTOSAVE_PERIOD: Duration = Duration::from_secs(2);

/// An open level and all editor state that belongs to it.
pub(super) struct Workspace {
    pub(super) project: Project,
    pub(super) document: Document,
    pub(super) catalogue: AssetCatalogue,
    pub(super) preview: LevelPreview,
    pub(super) tools: ToolState,
    pub(super) panels: Panels,
    pub(super) watcher: GameWatcher,
    pub(super) autosave: Autosave,
    pub(super) playtest: Option<Playtest>,
    pub(super) preparing: BackgroundTask<Result<Playtest, Vec<String>>>,
    pub(super) exporting: BackgroundTask<Result<ExportReport, Vec<String>>>,
    pub(super) file_changes: FileChanges,
    /// A check of the sound that was last played, which reports if it is damaged.
    pub(super) checking_sound: BackgroundTask<Option<SoundError>>,
    /// The version of the document that was last saved.
    saved: u64,
    /// The version and the revision of the last autosave.
    autosaved: (u64, u64),
    next_autosave: Instant,
    /// When the open transaction was first seen.
    transaction_began: Option<Instant>,
}

impl Workspace {
    pub(super) fn new(project: Project, options: &EditorOptions) -> Self {
        let mut document = Document::new(project.saved().clone());
        document.keep_tiles(project.commented_tiles());
        let mut catalogue = AssetCatalogue::default();
        catalogue.read_assets(&project.game_files, &options.wake);
        catalogue.read_levels(&project.game_files, document.level(), &options.wake);
        Self {
            preview: LevelPreview::new(document.level()),
            watcher: GameWatcher::new(&project.game_files, &options.wake),
            autosave: Autosave::new(&options.user_dirs),
            saved: document.version(),
            autosaved: (document.version(), document.revision()),
            transaction_began: None,
            next_autosave: Instant::now(),
            tools: ToolState::default(),
            panels: Panels::default(),
            playtest: None,
            preparing: BackgroundTask::default(),
            exporting: BackgroundTask::default(),
            file_changes: FileChanges::default(),
            checking_sound: BackgroundTask::default(),
            project,
            document,
            catalogue,
        }
    }

    pub(super) fn panel_context<'a>(
        &'a mut self,
        ui: &'a Ui,
        images: &'a RefCell<UiImages>,
        widget_requests: &'a WidgetRequests,
        requests: &'a mut Vec<Request>,
    ) -> (PanelContext<'a>, &'a mut Panels, &'a mut LevelPreview) {
        let is_dirty = self.is_dirty();
        let Self { project, document, catalogue, tools, panels, preview, .. } = self;
        tools.palette.follow(&document.content().rules.default_textures);
        let host =
            EditorServices { catalogue, content: document.content(), images, widget_requests };
        (
            PanelContext { ui, document, project, catalogue, host, is_dirty, tools, requests },
            panels,
            preview,
        )
    }

    pub(super) fn is_dirty(&self) -> bool {
        self.document.version() != self.saved
    }

    pub(super) fn mark_saved(&mut self) {
        (self.saved, self.autosaved) = (self.document.version(), self.progress());
        self.autosave.clear();
    }

    pub(super) fn snapshot(&self) -> ProjectSnapshot {
        ProjectSnapshot { project: self.project.clone(), content: self.document.for_saving() }
    }

    /// Reloads the list of levels, and the assets too if `assets` is set.
    pub(super) fn reload_catalogue(&mut self, assets: bool, wake: &Waker) {
        self.watcher.watch(&self.project.game_files);
        self.catalogue.read_levels(&self.project.game_files, self.document.level(), wake);
        if assets {
            self.catalogue.read_assets(&self.project.game_files, wake);
            self.preview.reload_assets();
        }
    }

    /// Brings the selection and the preview up to date with the document.
    pub(super) fn sync_with_document(&mut self, wake: &Waker) {
        self.tools.selection.trim(self.document.level());
        self.preview.update(&self.document, &self.project, &self.catalogue, wake);
    }

    /// Starts an autosave if one is due. Returns any error of the previous one.
    pub(super) fn run_autosave(&mut self, wake: &Waker) -> anyhow::Result<()> {
        self.autosave.poll()?;
        let now = Instant::now();
        self.transaction_began =
            self.document.in_transaction().then(|| self.transaction_began.unwrap_or(now));
        if self.autosave_due().is_none_or(|due| now < due) {
            return Ok(());
        }
        (self.autosaved, self.next_autosave) = (self.progress(), now + AUTOSAVE_PERIOD);
        if self.has_unsaved_work() {
            self.autosave.write(self.recovery_snapshot(), wake)
        } else {
            self.autosave.clear();
            Ok(())
        }
    }

    /// The document's version and revision, which change whenever its content may have.
    fn progress(&self) -> (u64, u64) {
        (self.document.version(), self.document.revision())
    }

    fn has_unsaved_work(&self) -> bool {
        self.is_dirty() || self.document.in_transaction()
    }

    /// When the next autosave is due. It waits for a short transaction to end, but runs during a
    /// long one, such as typing a page of text.
    pub(super) fn autosave_due(&self) -> Option<Instant> {
        let after_transaction = self.transaction_began.map(|began| began + AUTOSAVE_PERIOD);
        (self.autosaved != self.progress() && !self.autosave.is_writing())
            .then(|| after_transaction.map_or(self.next_autosave, |it| it.max(self.next_autosave)))
    }

    /// The content with its uncommitted edits if that is valid, and otherwise without them.
    fn recovery_snapshot(&self) -> ProjectSnapshot {
        let now = self.document.content();
        if self.document.in_transaction() && now.validate().is_ok() {
            ProjectSnapshot { project: self.project.clone(), content: now.clone() }
        } else {
            self.snapshot()
        }
    }

    /// Autosaves now, and waits for that to finish.
    pub(super) fn autosave_now(&mut self, wake: &Waker) -> anyhow::Result<()> {
        self.autosave.finish().ok();
        self.autosave.write(self.recovery_snapshot(), wake)?;
        self.autosave.finish()
    }

    pub(super) fn keep_unsaved_work(mut self, wake: &Waker) {
        if self.has_unsaved_work() {
            // If this fails, an earlier copy is better than none.
            self.autosave_now(wake).ok();
            self.autosave.persist();
        }
    }

    pub(super) fn is_busy(&self) -> bool {
        self.catalogue.is_reading()
            || self.preview.is_building()
            || self.autosave.is_writing()
            || self.preparing.is_running()
            || self.exporting.is_running()
            || self.file_changes.is_running()
            || self.checking_sound.is_running()
    }
}
