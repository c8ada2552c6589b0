//! The parts that screens are made of. One that can be clicked is a `StatefulWidget`, which notes
//! its hotspots as it draws.

mod banner;
mod big_text;
mod board_pane;
mod captions;
mod card;
mod celebration;
mod choices;
mod header;
mod key_bar;
mod margin_chart;
mod move_list;
mod notices;
mod portrait;
mod prose;
mod result_card;
mod text_field;
mod tree_view;

pub use self::big_text::BigText;
pub use self::board_pane::BoardPane;
pub use self::captions::Captions;
pub use self::card::{Card, More};
pub use self::choices::{Choices, Stepper};
pub use self::header::Header;
pub use self::key_bar::{KeyBar, KeyButton};
pub use self::margin_chart::MarginChart;
pub use self::notices::Notices;
pub use self::portrait::Portrait;
pub use self::prose::{Prose, fitted};
pub use self::text_field::TextField;
pub use self::tree_view::{TreeRows, TreeView};
