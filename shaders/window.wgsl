// The twin of `crates/reference/src/window.rs`.
//
// A part that is set aside is kept among the lower runs, which therefore serve as a stack. Its run has
// the kind SET_ASIDE, and its other fields hold the state of the ray at the doorway.

const SET_ASIDE = SPRITE;

struct Window {
    x: i32,
    column: ScreenColumn,
    top: i32,
    bottom: i32,
}

fn hides_floor(surface: u32) -> bool {
    return surface_is_wall(surface) && surface_kind(surface) < DROP;
}

fn add_opaque(window: ptr<function, Window>, line: u32, run: Run, top: i32, bottom: i32) {
    store_run((*window).x, line, run, top, bottom);
    if hides_floor(run.surface) && top <= frame.horizon && frame.horizon < bottom {
        (*window).column.horizon_depth = run.depth;
    }
}

fn add_upper(window: ptr<function, Window>, run: Run, row: i32) {
    let end = min(row, (*window).bottom);
    if end > (*window).top {
        add_opaque(window, (*window).column.upper_runs, run, (*window).top, end);
        (*window).top = end;
        (*window).column.upper_runs++;
    }
}

fn add_lower(window: ptr<function, Window>, run: Run, row: i32) {
    let first = max(row, (*window).top);
    if first < (*window).bottom {
        (*window).column.lower_runs++;
        add_opaque(window, frame.max_runs - (*window).column.lower_runs, run, first, (*window).bottom);
        (*window).bottom = first;
    }
}

fn add_masked(window: ptr<function, Window>, run: Run, top: i32, bottom: i32) {
    let first = max(top, (*window).top);
    let end = min(bottom, (*window).bottom);
    if first < end && (*window).column.masked_runs < frame.max_masked_runs {
        store_run((*window).x, masked_line((*window).column.masked_runs), run, first, end);
        (*window).column.masked_runs++;
    }
}

fn split(window: ptr<function, Window>, row: i32, dda: Dda, scale: i32) {
    add_lower(window, Run(0u, surface_new(dda.cell, SET_ASIDE, dda.entered), scale, dda.error), row);
}

// Resumes the last part that was set aside, and returns its run. No run is moved twice.
fn resume(window: ptr<function, Window>) -> Run {
    var run = Run();
    while (*window).column.lower_runs != 0u {
        run = unpack_run(runs_out[run_address((*window).x, frame.max_runs - (*window).column.lower_runs)]);
        (*window).column.lower_runs--;
        if surface_kind(run.surface) == SET_ASIDE {
            break;
        }
        store_run((*window).x, (*window).column.upper_runs, run, run_top(run), run_bottom(run));
        (*window).column.upper_runs++;
    }
    (*window).top = run_top(run);
    (*window).bottom = run_bottom(run);
    return run;
}
