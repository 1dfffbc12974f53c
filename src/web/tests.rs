//! Draws real views into the real markup, in a browser.

use include_dir::{Dir, File, include_dir};
use wasm_bindgen_test::{wasm_bindgen_test, wasm_bindgen_test_configure};
use web_sys::Element;

use super::document;
use super::render::Renderer;
use crate::app::{Answer, App, Effect, Input, News, Now, Start};
use crate::catalog;

wasm_bindgen_test_configure!(run_in_browser);

static MARKUP: Dir = include_dir!("$CARGO_MANIFEST_DIR/www/html");

struct Fixture {
    root: Element,
    app: App,
    renderer: Renderer,
}

impl Fixture {
    fn new() -> Self {
        let root = document().create_element("div").unwrap();
        root.set_inner_html(&MARKUP.files().filter_map(File::contents_utf8).collect::<String>());
        document().body().unwrap().append_child(&root).unwrap();
        let mut page =
            Self { root, app: App::new(Start::default()), renderer: Renderer::default() };
        page.act(Input::News(News::Started));
        page
    }

    /// With a storage that stays empty.
    fn act(&mut self, input: Input) {
        for effect in self.app.update(input, &Now::default()) {
            if let Effect::Query(ticket, _) = effect {
                self.act(Input::Stored(ticket, Answer::Done(Vec::new())));
            }
        }
        self.renderer.draw(self.app.view());
    }

    fn follow(&mut self, link: &str) {
        self.act(Input::News(News::Address(link.to_owned())));
    }

    fn find(&self, selector: &str) -> Option<Element> {
        self.root.query_selector(selector).unwrap()
    }
}

impl Drop for Fixture {
    fn drop(&mut self) {
        self.root.remove();
    }
}

#[wasm_bindgen_test]
fn every_game_gets_its_grid() {
    let mut page = Fixture::new();
    for kind in catalog::kinds() {
        page.follow(kind.id);
        let cells = page.root.query_selector_all("#board [role=row] > [data-cell]").unwrap();
        assert_eq!(cells.length(), u32::from(kind.default_size).pow(2));
    }
}

#[wasm_bindgen_test]
fn a_redraw_reuses_cells_and_drops_stale_marks() {
    let mut page = Fixture::new();
    page.follow("gomoku?moves=h8");
    let cell = page.find("[data-cell=h8][data-piece=black][data-last]").unwrap();
    page.act(Input::press("undo", ""));
    assert_eq!(page.find("[data-cell=h8]:not([data-piece], [data-last]):empty"), Some(cell));
}

#[wasm_bindgen_test]
fn the_list_of_moves_keeps_one_tab_stop_as_it_moves_and_returns() {
    let mut page = Fixture::new();
    page.follow("gomoku?moves=h8,i9,j7");
    for (action, current) in [("undo", "i9"), ("redo", "j7"), ("undo", "i9")] {
        page.act(Input::press(action, ""));
        let stops = page.root.query_selector_all("#moves [tabindex='0']").unwrap();
        assert_eq!(stops.length(), 1);
        assert!(stops.get(0).unwrap().text_content().unwrap().contains(current));
    }
}

#[wasm_bindgen_test]
fn outside_text_stays_text() {
    let mut page = Fixture::new();
    page.follow("gomoku?rule=<b>bold</b>");
    assert!(page.find("#status").unwrap().text_content().unwrap().contains("<b>bold</b>"));
    assert_eq!(page.find("#status b"), None);
}
