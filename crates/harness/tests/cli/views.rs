//! `show`, without a terminal.

use std::{fs, io::Cursor};

use aoc_core::Color;

use crate::{create_with_commands, test_directory::TestDirectory};

/// Draws day 1's part 1 as a PNG of 3 by 2 cells, and returns its rows with `#` for gray.
fn draw_cells(directory: &TestDirectory) -> [String; 2] {
    directory.run("1 1 --draw cells.png").assert_output(0, "", "wrote");
    let mut decoder =
        png::Decoder::new(Cursor::new(fs::read(directory.path("cells.png")).unwrap()));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let width = reader.next_frame(&mut bytes).unwrap().width as usize;
    // There are three columns and two rows of 56 pixels, centred below a margin of 24.
    let cell = |column: usize, row: usize| {
        let x = width / 2 - 84 + 56 * column + 8;
        let y = 24 + 56 * row + 8;
        if bytes.as_chunks().0[y * width + x] == Color::Gray.rgb() { '#' } else { '.' }
    };
    [0, 1].map(|row| (0..3).map(|column| cell(column, row)).collect())
}

#[test]
fn skipped_frames_contribute_their_persistent_marks() {
    assert_eq!(draw_cells(&create_with_commands("trail 3000; say b", "")), ["###", ".#."]);
}

#[test]
fn skipped_frames_are_not_formatted() {
    let directory = create_with_commands("count-formats 100000; say b", "");
    directory.run("1 1 --draw last.png").assert_output(0, "", "wrote");
    directory.run("1 1 --draw run.gif").assert_output(0, "", "wrote");
    let file = fs::File::open(directory.path("run.gif")).unwrap();
    assert_eq!(gif::Decoder::new(file).unwrap().into_iter().count(), 300);
}

#[test]
fn maps_and_sets_are_shown_with_negative_coordinates() {
    let directory = create_with_commands("points; say b", "");
    assert_eq!(draw_cells(&directory), ["#.#", ".#."]);
    let frames = "frame 0, top left -2,-1\n5.7\n.6.\n\nframe 1, top left -2,-1\n#.#\n.#.\n\n";
    directory.run("1 1 --trace").assert_output(0, frames, "");
}

#[test]
fn picture_has_each_cell_in_its_color_and_gif_lasts_14_seconds() {
    let directory = create_with_commands("say #.#\n.#.; show 2", "");
    assert_eq!(draw_cells(&directory), ["#.#", ".#."]);

    directory.run("1 2 --draw run.gif").assert_output(0, "", "wrote");
    let file = fs::File::open(directory.path("run.gif")).unwrap();
    let frames = gif::Decoder::new(file).unwrap().into_iter().map(Result::unwrap);
    assert_eq!(frames.map(|frame| frame.delay).collect::<Vec<_>>(), [400, 400, 600]);
}

#[test]
fn show_emits_frames_only_in_views() {
    let directory = create_with_commands("show 2; show 1 fail", "");
    let frames = "frame 0\n#..\n\nframe 1\n.#.\n\nthe last\n";
    directory.run("1 1 --trace").assert_output(0, frames, "");
    directory.run("1 1 --draw run.gif").assert_output(0, "", "wrote run.gif");
    directory.run("1 2 --trace").assert_output(1, "frame 0\n#..\n\nthe last\n", "unknown command");
    let plain = directory.run("1 1");
    plain.assert_output(0, "shown\n", "solved");
    assert_eq!(plain.stderr.lines().count(), 1);
}

#[test]
fn infinite_trace_ends_when_pipe_closes() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let directory = create_with_commands("show 1 loop; say b", "");
    assert!(directory.command("1 1 --trace").stdout(writer).status().unwrap().success());
}
