// The twin of `crates/reference/src/window.rs`.

struct ClipWindow {
    x: i32,
    column: ScreenColumn,
    top: i32,
    bottom: i32,
}

struct LowerPart {
    top: i32,
    bottom: i32,
    lower_runs: u32,
}

fn hides_floor(surface: u32) -> bool {
    return surface_is_wall(surface) && surface_kind(surface) < DROP;
}

fn add_opaque(window: ptr<function, ClipWindow>, line: u32, run: Run, top: i32, bottom: i32) {
    store_run((*window).x, line, run, top, bottom);
    if hides_floor(run.surface) && top <= frame.horizon && frame.horizon < bottom {
        (*window).column.horizon_depth = run.depth;
    }
}

fn add_upper(window: ptr<function, ClipWindow>, run: Run, row: i32) {
    let end = min(row, (*window).bottom);
    if end > (*window).top {
        add_opaque(window, (*window).column.upper_runs, run, (*window).top, end);
        (*window).top = end;
        (*window).column.upper_runs++;
    }
}

fn add_lower(window: ptr<function, ClipWindow>, run: Run, row: i32) {
    let first = max(row, (*window).top);
    if first < (*window).bottom {
        (*window).column.lower_runs++;
        add_opaque(window, frame.max_runs - (*window).column.lower_runs, run, first, (*window).bottom);
        (*window).bottom = first;
    }
}

fn add_masked(window: ptr<function, ClipWindow>, run: Run, top: i32, bottom: i32) {
    let first = max(top, (*window).top);
    let end = min(bottom, (*window).bottom);
    if first < end && (*window).column.masked_runs < frame.max_masked_runs {
        store_run((*window).x, masked_line((*window).column.masked_runs), run, first, end);
        (*window).column.masked_runs++;
    }
}

fn split(window: ptr<function, ClipWindow>, row: i32) -> LowerPart {
    let part = LowerPart(row, (*window).bottom, (*window).column.lower_runs);
    (*window).bottom = row;
    (*window).column.lower_runs++;
    return part;
}

// No run is moved twice, since it is then an upper run.
fn resume(window: ptr<function, ClipWindow>, part: LowerPart) {
    let x = (*window).x;
    for (var nth = (*window).column.lower_runs; nth > part.lower_runs + 1u; nth--) {
        let words = runs_out[run_address(x, frame.max_runs - nth)];
        runs_out[run_address(x, (*window).column.upper_runs)] = words;
        (*window).column.upper_runs++;
    }
    (*window).top = part.top;
    (*window).bottom = part.bottom;
    (*window).column.lower_runs = part.lower_runs;
}
