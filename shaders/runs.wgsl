// The layout of the runs' buffer. It is a table with one column for each screen column, so that
// neighbouring invocations read neighbouring words.
//
// The first `max_runs` lines hold the opaque runs: the upper ones from the first line on, and the
// lower ones from the last line back. Then each masked run has two lines. The second holds the
// results of its divisions, since each of its pixels is an invocation.

fn run_address(x: i32, line: u32) -> u32 {
    return line * u32(frame.size.x) + u32(x);
}

// The line of the opaque run that is `nth` from the top of `column`.
fn opaque_line(column: ScreenColumn, nth: u32) -> u32 {
    let unused = frame.max_runs - column.upper_runs - column.lower_runs;
    return nth + select(unused, 0u, nth < column.upper_runs);
}

fn masked_line(nth: u32) -> u32 {
    return frame.max_runs + 2u * nth;
}

fn unpack_run(words: vec4u) -> Run {
    return Run(words.x, words.y, i32(words.z), i32(words.w));
}

fn load_run(x: i32, line: u32) -> Run {
    return unpack_run(runs[run_address(x, line)]);
}

fn store_run(x: i32, line: u32, run: Run, top: i32, bottom: i32) {
    let rows = u32(top | (bottom << 16u));
    runs_out[run_address(x, line)] = vec4u(rows, run.surface, u32(run.depth), u32(run.along));
}

// Which of the opaque runs of `column` has `pixel`, counting from the top.
fn find_run(column: ScreenColumn, pixel: vec2i) -> u32 {
    var first = 0u;
    var last = column.upper_runs + column.lower_runs - 1u;
    while first < last {
        let middle = (first + last) / 2u;
        if pixel.y < run_bottom(load_run(pixel.x, opaque_line(column, middle))) {
            last = middle;
        } else {
            first = middle + 1u;
        }
    }
    return first;
}
