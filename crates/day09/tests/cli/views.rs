//! `--trace`, `--animate` and `--draw`.

use std::{fs, io::Cursor, path::Path};

use aoc_core::Color;

use crate::{MOVES, TestDirectory};

/// Pixels as red, green and blue.
#[derive(PartialEq)]
struct Picture {
    width: usize,
    pixels: Vec<[u8; 3]>,
}

impl Picture {
    fn from_png(path: &Path) -> Self {
        let mut decoder = png::Decoder::new(Cursor::new(fs::read(path).unwrap()));
        decoder.set_transformations(png::Transformations::EXPAND);
        let mut reader = decoder.read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        let width = reader.next_frame(&mut bytes).unwrap().width as usize;
        Self { width, pixels: bytes.as_chunks().0.to_vec() }
    }

    /// What a viewer shows at the end, the number of pictures, and their time in 1/100 s.
    fn from_gif(path: &Path) -> (Self, usize, u16) {
        let mut options = gif::DecodeOptions::new();
        options.set_color_output(gif::ColorOutput::RGBA);
        let mut decoder = options.read_info(fs::File::open(path).unwrap()).unwrap();
        let width = usize::from(decoder.width());
        let mut pixels = vec![[0; 3]; width * usize::from(decoder.height())];
        let (mut count, mut time) = (0, 0);
        while let Some(frame) = decoder.read_next_frame().unwrap() {
            let [left, top, across] = [frame.left, frame.top, frame.width].map(usize::from);
            for (index, &[r, g, b, alpha]) in frame.buffer.as_chunks().0.iter().enumerate() {
                if alpha > 0 {
                    pixels[(top + index / across) * width + left + index % across] = [r, g, b];
                }
            }
            (count, time) = (count + 1, time + frame.delay);
        }
        (Self { width, pixels }, count, time)
    }

    fn has(&self, color: Color) -> bool {
        self.pixels.contains(&color.rgb())
    }
}

#[test]
fn trace_has_line_for_start_and_each_step() {
    let expected = "\
        step 0 | start | 0,0 0,0 0,0 | visited 1\n\
        step 1 | R 2 | 1,0 0,0 0,0 | visited 1\n\
        step 2 | R 2 | 2,0 1,0 0,0 | visited 1\n\
        step 3 | U 2 | 2,-1 1,0 0,0 | visited 1\n\
        step 4 | U 2 | 2,-2 2,-1 1,-1 | visited 2\n";
    TestDirectory::with_input("R 2\nL 0\nU 2\n")
        .run("1 --trace -p knots=3")
        .assert_output(0, expected, "");
}

#[test]
fn trace_ends_on_answer() {
    let directory = TestDirectory::with_input(MOVES);
    for (arguments, answer) in [("1", 34), ("2", 12), ("1 -e", 13), ("2 -e", 36)] {
        let trace = directory.run(&format!("{arguments} --trace")).stdout;
        assert!(trace.ends_with(&format!("visited {answer}\n")), "{arguments}");
    }
}

#[test]
fn animating_into_pipe_names_alternatives() {
    TestDirectory::new().run("2 --animate").assert_output(2, "", "use --trace or --draw");
}

#[test]
fn png_shows_each_cell_in_its_color() {
    let directory = TestDirectory::with_input("R 3\nU 2\n");
    directory.run("1 --draw rope.png").assert_output(0, "", "wrote rope.png");
    let picture = Picture::from_png(&directory.path("rope.png"));

    // Four columns and three rows of 56 pixels, centred; sampled between the rim and the label.
    let colors =
        [(Color::Yellow, 'H'), (Color::Orange, '1'), (Color::White, 's'), (Color::Blue, '#')];
    let cell = |column: usize, row: usize| {
        let (x, y) = (picture.width / 2 - 112 + 56 * column + 8, 24 + 56 * row + 8);
        let pixel = picture.pixels[y * picture.width + x];
        colors.iter().find(|(color, _)| color.rgb() == pixel).map_or('.', |&(_, glyph)| glyph)
    };
    let rows = [0, 1, 2].map(|row| (0..4).map(|column| cell(column, row)).collect::<String>());
    assert_eq!(rows, ["...H", "...1", "s##."]);
}

#[test]
fn gif_lasts_14_seconds_and_ends_on_png() {
    for (moves, pictures) in [("R 0\n", 1), (MOVES, 37), ("R 2000\nU 900\n", 300)] {
        let directory = TestDirectory::with_input(moves);
        directory.run("2 --draw rope.gif").assert_output(0, "", "wrote");
        directory.run("2 --draw rope.PNG").assert_output(0, "", "wrote");
        let (last, count, time) = Picture::from_gif(&directory.path("rope.gif"));
        assert_eq!((count, time), (pictures, 1_400));
        assert!(last.has(Color::Yellow) && last.has(Color::White), "{moves}");
        assert!(last == Picture::from_png(&directory.path("rope.PNG")), "{moves}");
    }
}

#[test]
fn oversized_run_is_rejected_and_existing_file_is_unchanged() {
    for (moves, limit) in
        [("R 4294967295\n", "200000000 frames"), ("R 90000000\n", "10000000000 marks")]
    {
        let directory = TestDirectory::with_input(moves);
        fs::write(directory.path("rope.png"), "old").unwrap();
        directory.run("2 -p knots=1000 --draw rope.png").assert_output(1, "", limit);
        assert_eq!(fs::read(directory.path("rope.png")).unwrap(), b"old");
    }
    TestDirectory::new().run("2 --draw rope.jpg").assert_output(2, "", ".png or .gif");
}
