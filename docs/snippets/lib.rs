//! Makes each block of Rust in the manual a doctest.

macro_rules! pages {
    ($($name:ident: $page:literal),*) => {
        $(
            #[cfg(doctest)]
            #[doc = include_str!(concat!("../", $page))]
            mod $name {}
        )*

        #[test]
        fn every_page_with_rust_in_it_is_listed() {
            for file in std::fs::read_dir("..").unwrap().flatten() {
                let has_rust = std::fs::read_to_string(file.path()).is_ok_and(|text| text.contains("```rust"));
                assert!(!has_rust || [$($page),*].iter().any(|page| file.file_name() == *page), "{file:?}");
            }
        }
    };
}

pages!(adding_a_day: "adding-a-day.md", recipes: "recipes.md", toolkit: "toolkit.md");
