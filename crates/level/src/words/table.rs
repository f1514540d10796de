//! The list of the engine's words. To add one, add its line here and its row to `docs/words.md`.

super::word_table! {
    "HUD" {
        /// The hint at a shut door.
        HintOpen "hint_open" = "Open";
        /// The hint at a talker.
        HintTalk "hint_talk" = "Talk";
        /// The hint at a switch, or at another thing that can be used.
        HintUse "hint_use" = "Use";
        /// The heading of the death screen.
        YouDied "you_died" = "YOU DIED";
        /// The prompt to restart after death, and the web page's button after a failure.
        TryAgain "try_again" = "Try again";
        /// The prompt to load after death.
        LoadNewest "load_newest" = "Load the newest save";
        /// The heading of the tally.
        LevelCleared "level_cleared" = "LEVEL CLEARED";
        /// The heading of the last tally.
        TheEnd "the_end" = "THE END";
        /// What the last tally has in place of the level's name.
        WholeGame "whole_game" = "The whole game";
        /// A row of the tally.
        TallyEnemies "tally_enemies" = "Enemies";
        /// A row of the tally.
        TallySecrets "tally_secrets" = "Secrets";
        /// A row of the tally.
        TallyTreasure "tally_treasure" = "Treasure";
        /// A row of the tally.
        TallyTime "tally_time" = "Time";
        /// A row of the tally.
        TallyScore "tally_score" = "Score";
        /// The prompt to leave a tally or a story screen.
        GoOn "go_on" = "Go on";
        /// The prompt to leave the last tally.
        Finish "finish" = "Finish";
        /// The prompt to turn a dialog's page.
        More "more" = "More";
        /// The prompt to end a dialog, and the button of the web page's notices.
        Close "close" = "Close";
        /// The prompt to pick a dialog's choice.
        Choose "choose" = "Choose";
        /// The prompt and the touch button that skip a cutscene.
        Skip "skip" = "Skip";
    }
    "Toasts" {
        /// The toast at a door that an action has locked.
        DoorLocked "door_locked" = "This door is locked";
        /// The toast at a door that needs a key.
        DoorNeedsKey "door_needs_key" = "This door needs the {key}";
        /// The toast at a door that a switch or a key opens.
        DoorNeedsSwitchOrKey "door_needs_switch_or_key" =
            "This door needs its switch, or the {key}";
        /// The toast at a door that only a switch opens.
        DoorNeedsSwitch "door_needs_switch" = "This door is worked by a switch";
        /// The toast at a door that only an action opens.
        DoorStaysShut "door_stays_shut" = "This door will not open yet";
        /// The toast when a door cannot close.
        DoorwayBlocked "doorway_blocked" = "Something is in the doorway";
        /// The toast when a push wall moves.
        SecretFound "secret_found" = "You found a secret";
        /// The toast when an update has rebuilt a level that a save holds.
        LevelChanged "level_changed" =
            "This level has changed since you were here, so it starts again";
        /// The toast when an update has deleted the level that a save was made in.
        LevelDeleted "level_deleted" =
            "The level you were in is no longer in the game, so you go on from here";
        /// The toast when triggers that run each other are stopped.
        LoopTooLong "loop_too_long" =
            "Stopped a loop of triggers that ran over {count} actions in one tick: {triggers}";
        /// The toast when too many triggers are waiting to go on.
        LoopTooMany "loop_too_many" =
            "Stopped a loop of triggers that would be one of over {count} that wait: {triggers}";
        /// What those two toasts call a trigger that has no name.
        UnnamedTrigger "unnamed_trigger" = "trigger {number} ({event})";
        /// What a talker with no dialog says.
        DefaultDialog "default_dialog" = "Keep your light burning, traveller.";
    }
    "Menus" {
        /// The title's row that returns to the last game.
        Continue "continue" = "Continue";
        /// The title's row, and its page's heading.
        NewGame "new_game" = "New game";
        /// A row, its page's heading, and the touch button after death.
        Load "load" = "Load";
        /// The pause menu's row, and its page's heading.
        Save "save" = "Save";
        /// A row, and its page's heading.
        Options "options" = "Options";
        /// The row that ends the program.
        Quit "quit" = "Quit";
        /// The last row of a page.
        Back "back" = "Back";
        /// The answer that does nothing.
        Cancel "cancel" = "Cancel";
        /// The heading of the pause menu.
        Paused "paused" = "Paused";
        /// The heading of the pause menu in a replay.
        Replay "replay" = "Replay";
        /// The pause menu's row that returns to play.
        Resume "resume" = "Resume";
        /// The pause menu's row, and the name of its action.
        Restart "restart" = "Restart";
        /// The pause menu's row that goes to the title.
        ToTitle "to_title" = "Title";
        /// A difficulty.
        Easy "easy" = "Easy";
        /// The hint of that difficulty.
        EasyHint "easy_hint" = "For seeing the sights.";
        /// A difficulty.
        Normal "normal" = "Normal";
        /// The hint of that difficulty.
        NormalHint "normal_hint" = "The game as it was meant.";
        /// A difficulty.
        Hard "hard" = "Hard";
        /// The hint of that difficulty.
        HardHint "hard_hint" = "For those who know the way.";
        /// The heading of the question before a restart.
        AskRestart "ask_restart" = "Restart?";
        /// Its answer when there is no checkpoint.
        RestartLevel "restart_level" = "Restart the level";
        /// One of its answers when there is a checkpoint.
        FromCheckpoint "from_checkpoint" = "From the checkpoint";
        /// The hint of that answer.
        FromCheckpointHint "from_checkpoint_hint" = "You go back to the last checkpoint.";
        /// The other answer.
        FromStart "from_start" = "From the start";
        /// The hint of restarting the whole level.
        FromStartHint "from_start_hint" = "You go back to the moment when you entered this level.";
        /// The heading of the question before quitting.
        AskQuit "ask_quit" = "Quit?";
        /// The hint of that question.
        QuitHint "quit_hint" = "What you have not saved will be lost.";
    }
    "Saves" {
        /// The name of the quick save's slot.
        QuickSlot "quick_slot" = "Quick";
        /// The name of the autosave's slot.
        AutoSlot "auto_slot" = "Auto";
        /// The row of a slot with no save.
        SlotEmpty "slot_empty" = "{slot}: empty";
        /// The hint of that row.
        SlotEmptyHint "slot_empty_hint" = "Nothing is saved here.";
        /// The row of a save that cannot be read.
        SlotUnreadable "slot_unreadable" = "{slot}: unreadable";
        /// The hint of that row.
        SlotUnreadableHint "slot_unreadable_hint" = "It is damaged, or from a newer Twinray.";
        /// The right end of a save's row.
        SlotDetail "slot_detail" = "health {health}  {time}";
        /// The hint of a save's row.
        SlotHint "slot_hint" = "{difficulty}. Saved {age}.";
        /// The age of a save.
        JustNow "just_now" = "just now";
        /// The age of a save.
        MinuteAgo "minute_ago" = "1 minute ago";
        /// The age of a save.
        MinutesAgo "minutes_ago" = "{count} minutes ago";
        /// The age of a save.
        HourAgo "hour_ago" = "1 hour ago";
        /// The age of a save.
        HoursAgo "hours_ago" = "{count} hours ago";
        /// The age of a save.
        DayAgo "day_ago" = "1 day ago";
        /// The age of a save.
        DaysAgo "days_ago" = "{count} days ago";
        /// The heading of the question before a save is replaced.
        AskOverwrite "ask_overwrite" = "Overwrite?";
        /// Its answer.
        Overwrite "overwrite" = "Overwrite";
    }
    "Options" {
        /// A page of options.
        Picture "picture" = "Picture";
        /// A page of options.
        Sound "sound" = "Sound";
        /// A page of options.
        Controls "controls_page" = "Controls";
        /// A page of options.
        Bindings "bindings" = "Bindings";
        /// The value of an option.
        On "on" = "On";
        /// The value of an option.
        Off "off" = "Off";
        /// An option.
        Look "look" = "Look";
        /// The hint of that option.
        LookHint "look_hint" =
            "Modern is sharp and fully lit. Classic is 320×240, with flat floors.";
        /// A look.
        Modern "modern" = "Modern";
        /// A look.
        Classic "classic" = "Classic";
        /// An option.
        FieldOfView "field_of_view" = "Field of view";
        /// The hint of that option.
        FieldOfViewHint "field_of_view_hint" =
            "Across a 4:3 picture, in the modern look. A wider window shows more.";
        /// An option.
        RenderScale "render_scale" = "Render scale";
        /// The hint of that option.
        RenderScaleHint "render_scale_hint" = "Draws the modern look with fewer pixels, for speed.";
        /// An option.
        Renderer "renderer" = "Renderer";
        /// The hint of that option.
        RendererHint "renderer_hint" =
            "All show the same picture. Automatic takes a GPU if there is one.";
        /// A renderer.
        Automatic "automatic" = "Automatic";
        /// A renderer.
        Gpu "gpu" = "GPU";
        /// A renderer.
        Cpu "cpu" = "CPU";
        /// A renderer.
        Reference "reference" = "Reference";
        /// An option.
        Fullscreen "fullscreen" = "Fullscreen";
        /// The hint of that option.
        FullscreenHint "fullscreen_hint" = "Alt+Enter switches this too.";
        /// An option.
        Brightness "brightness" = "Brightness";
        /// The hint of that option.
        BrightnessHint "brightness_hint" = "Makes the picture lighter or darker. Black stays black.";
        /// An option.
        Vsync "vsync" = "Vsync";
        /// The hint of that option.
        VsyncHint "vsync_hint" =
            "Keeps to the monitor's rate. Without it, frames come as fast as they can.";
        /// An option, and the name of its action.
        FrameTimes "frame_times" = "Frame times";
        /// The hint of that option.
        FrameTimesHint "frame_times_hint" = "Shows how long frames take, and where the time goes.";
        /// An option.
        MasterVolume "master_volume" = "Volume";
        /// An option.
        EffectsVolume "effects_volume" = "Effects";
        /// An option.
        MusicVolume "music_volume" = "Music";
        /// An option.
        MouseSensitivity "mouse_sensitivity" = "Mouse sensitivity";
        /// The hint of that option.
        MouseSensitivityHint "mouse_sensitivity_hint" = "How far the mouse turns you.";
        /// An option.
        StickSensitivity "stick_sensitivity" = "Stick sensitivity";
        /// The hint of that option.
        StickSensitivityHint "stick_sensitivity_hint" =
            "How fast a gamepad's right stick turns you.";
        /// An option.
        Invert "invert" = "Invert";
        /// The hint of that option.
        InvertHint "invert_hint" = "Pushing the mouse or the stick away looks down.";
        /// An option.
        AlwaysRun "always_run" = "Always run";
        /// The hint of that option.
        AlwaysRunHint "always_run_hint" = "You run, and walk while you hold the run key.";
    }
    "Bindings" {
        /// The hint of an action's row.
        BindingsHint "bindings_hint" =
            "Choose a binding to change it. Delete clears it. The last column is the gamepad's.";
        /// The hint while a binding is being changed.
        PressControl "press_control" =
            "{action}: Press a key or a button, or turn the wheel. Esc cancels.";
        /// The hint after another action has lost a binding.
        ControlTaken "control_taken" = "{control} was taken from {action}.";
        /// The row under the actions.
        ResetToDefaults "reset_to_defaults" = "Reset to defaults";
        /// The heading of the question that follows it.
        AskReset "ask_reset" = "Reset?";
        /// Its answer.
        ResetBindings "reset_bindings" = "Reset the bindings";
        /// The hint of that question.
        ResetHint "reset_hint" = "Every action gets its default keys and buttons back.";
        /// The name of an action.
        ActionForward "action_forward" = "Forward";
        /// The name of an action.
        ActionBackward "action_backward" = "Backward";
        /// The name of an action.
        ActionStepLeft "action_step_left" = "Step left";
        /// The name of an action.
        ActionStepRight "action_step_right" = "Step right";
        /// The name of an action.
        ActionTurnLeft "action_turn_left" = "Turn left";
        /// The name of an action.
        ActionTurnRight "action_turn_right" = "Turn right";
        /// The name of an action.
        ActionRun "action_run" = "Run";
        /// The name of an action.
        ActionJump "action_jump" = "Jump";
        /// The name of an action.
        ActionCrouch "action_crouch" = "Crouch";
        /// The name of an action.
        ActionUse "action_use" = "Use";
        /// The name of an action.
        ActionFire "action_fire" = "Fire";
        /// The name of an action.
        ActionNextWeapon "action_next_weapon" = "Next weapon";
        /// The name of an action.
        ActionPreviousWeapon "action_previous_weapon" = "Prev. weapon";
        /// The name of an action.
        ActionWeapon "action_weapon" = "Weapon {slot}";
        /// The name of an action.
        ActionFlashlight "action_flashlight" = "Flashlight";
        /// The name of an action.
        ActionAutomap "action_automap" = "Automap";
        /// The name of an action.
        ActionView "action_view" = "Switch view";
        /// The name of an action.
        ActionTurnPage "action_turn_page" = "Turn page";
        /// The name of an action.
        ActionSkip "action_skip" = "Skip";
        /// The name of an action.
        ActionCutscene "action_cutscene" = "Cutscene";
        /// The name of an action.
        ActionPause "action_pause" = "Pause";
        /// The name of an action.
        ActionQuickSave "action_quick_save" = "Quick save";
        /// The name of an action.
        ActionQuickLoad "action_quick_load" = "Quick load";
        /// The name of an action.
        ActionRenderer "action_renderer" = "GPU or CPU";
        /// The name of an action.
        ActionScreenshot "action_screenshot" = "Screenshot";
    }
    "Touch" {
        /// What a prompt has in place of a key.
        Tap "tap" = "Tap";
        /// A touch button.
        TouchFire "touch_fire" = "Fire";
        /// A touch button.
        TouchUse "touch_use" = "Use";
        /// A touch button.
        TouchNext "touch_next" = "Next";
        /// A touch button.
        TouchLight "touch_light" = "Light";
        /// A touch button.
        TouchMap "touch_map" = "Map";
        /// A touch button.
        TouchMenu "touch_menu" = "Menu";
        /// A touch button.
        TouchRetry "touch_retry" = "Retry";
        /// A touch button.
        TouchJump "touch_jump" = "Jump";
        /// A touch button.
        TouchCrouch "touch_crouch" = "Crouch";
    }
    "Messages" {
        /// The message after a quick save.
        Saved "saved" = "Saved.";
        /// The message after any other save.
        SavedInSlot "saved_in_slot" = "Saved in slot {slot}.";
        /// The message after a load.
        Loaded "loaded" = "Loaded.";
        /// The message when there is nothing to quick-load.
        NoQuickSave "no_quick_save" = "There is no quick save yet.";
        /// The message when a save is refused.
        DeadCannotSave "dead_cannot_save" = "You cannot save while dead.";
        /// The message after the last level.
        FinalScore "final_score" = "The end. Your score is {score}.";
        /// The message when a browser has not given the game the mouse.
        ClickToLook "click_to_look" = "Click to look around";
        /// The message while the renderer changes.
        StartingGpu "starting_gpu" = "Starting the GPU";
        /// The message after it has changed.
        DrawingWith "drawing_with" = "Drawing with {renderer}";
        /// The message after a screenshot.
        ScreenshotSaved "screenshot_saved" = "Saved {file}";
        /// The message of a failure.
        NotSaved "not_saved" = "The game was not saved: {error}";
        /// The message of a failure.
        NotAutosaved "not_autosaved" = "The game was not autosaved: {error}";
        /// The message of a failure.
        NotLoaded "not_loaded" = "The game was not loaded: {error}";
        /// The message of a failure.
        NotStarted "not_started" = "The game was not started: {error}";
        /// The message of a failure.
        SettingsNotSaved "settings_not_saved" = "The settings were not saved: {error}";
        /// The message of a failure.
        ScreenshotNotSaved "screenshot_not_saved" = "No screenshot was saved: {error}";
    }
    "Frame times" {
        /// A heading of the frame times.
        TimesUnit "times_unit" = "milliseconds";
        /// A heading of the frame times.
        TimesMedian "times_median" = "median";
        /// A heading of the frame times.
        TimesP99 "times_p99" = "p99";
        /// A row of the frame times.
        TimesFrame "times_frame" = "frame to frame";
        /// A row of the frame times.
        TimesTicks "times_ticks" = "ticks";
        /// A row of the frame times.
        TimesScene "times_scene" = "scene";
        /// A row of the frame times.
        TimesDraw "times_draw" = "draw";
        /// A row of the frame times.
        TimesPresent "times_present" = "present";
    }
    "Web page" {
        /// The language of the game, as a tag such as `ja` or `pt-BR`, for browsers and screen readers.
        PageLanguage "page_language" = "en";
        /// What the page says while it downloads the game.
        PageLoading "page_loading" = "Loading…";
        /// The name of the progress bar, for screen readers.
        PageDownload "page_download" = "Download";
        /// What it says after that.
        PageStarting "page_starting" = "Starting…";
        /// The message of a failure.
        PageNeedsScript "page_needs_script" =
            "This game needs JavaScript. Allow it for this page, and load the page again.";
        /// The message of a failure.
        PageTooOld "page_too_old" =
            "This browser is too old to play the game, or has WebAssembly turned off. Update it, or use another.";
        /// The message of a failure.
        PageNeedsServer "page_needs_server" =
            "A browser cannot play this game from a file. Put its folder on a web server.";
        /// The message of a failure.
        PageNotDownloaded "page_not_downloaded" =
            "{file} could not be downloaded ({error}). Check the connection, and try again.";
        /// The message of a failure.
        PageNotStarted "page_not_started" = "The game could not start: {error}";
        /// The message of a failure.
        PageStopped "page_stopped" = "The game has stopped: {error}";
        /// A notice.
        PageCannotStore "page_cannot_store" =
            "The browser does not let this page store data, or its storage is full, so saves and settings cannot be kept.";
        /// A notice.
        PageForgetsSaves "page_forgets_saves" =
            "This browser forgets the saves of a game inside another site's page when it quits.";
        /// The link beside that notice.
        PageOwnTab "page_own_tab" = "Play in its own tab";
    }
}
