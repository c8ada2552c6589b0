//! The keys that change a study other than by moves: its words, and the order of its lines.

use super::Analysis;
use crate::app::context::Context;
use crate::app::input::{Field, TreeAction, keys};
use crate::game::{Annotation, NodeId, tidy_comment, tidy_marks};
use crate::study::Study;
use crate::text::{counted, sentence};

/// What is being typed.
#[derive(Clone, Copy, PartialEq)]
pub enum Text {
    Comment,
    Marks,
    Title,
    Player,
}

impl Text {
    pub fn label(self) -> &'static str {
        match self {
            Self::Comment => "Comment",
            Self::Marks => "Mark, such as ! or ?!",
            Self::Title => "Title",
            Self::Player => "Openings of player",
        }
    }
}

/// A comment that stood before its move is edited there, unless the move has one after it too.
fn comment_of(annotation: &mut Annotation) -> &mut String {
    let is_before = annotation.after.is_empty() && !annotation.before.is_empty();
    if is_before { &mut annotation.before } else { &mut annotation.after }
}

impl Analysis {
    /// `is_repeated` says that the last key asked for the same, and was asked to confirm it.
    pub(super) fn edit(&mut self, action: TreeAction, is_repeated: bool, context: &mut Context) {
        let is_at_start = self.study().tree().cursor() == NodeId::ROOT;
        let is_main_line = self.study().side_line().is_none();
        match action {
            TreeAction::Walk(moves) => self.change(|study| study.walk(moves)),
            TreeAction::GoTo(node) => self.change(|study| study.go_to(node)),
            TreeAction::OtherLine => self.change(Study::other_line),
            TreeAction::Promote if is_main_line => self.board.remark("This is the main line."),
            TreeAction::Promote => self.change(Study::promote),
            TreeAction::Drop | TreeAction::Mark if is_at_start => {
                self.board.remark("Go to a move first.");
            }
            TreeAction::Drop if is_main_line && !is_repeated => {
                let key = context.label(keys::DROP_LINE);
                self.confirm(
                    action,
                    format!("Press {key} again to drop the main line from here on."),
                );
            }
            TreeAction::Drop => self.drop_line(context),
            TreeAction::SaveOver if !is_repeated => {
                let key = context.label(keys::SAVE_OVER);
                self.confirm(
                    action,
                    format!("Press {key} again to put your lines into the imported game."),
                );
            }
            TreeAction::SaveOver => {
                self.open.save_over_record(&mut context.disk);
                self.board.remark("The game in Past games now has these lines and comments.");
            }
            TreeAction::Comment => self.ask(Text::Comment),
            TreeAction::Mark => self.ask(Text::Marks),
            TreeAction::Rename => self.ask(Text::Title),
            TreeAction::Player => self.ask(Text::Player),
            TreeAction::Openings => self.show_openings(!self.shows_openings, context),
            TreeAction::Scroll(rows) => {
                self.first_row = Some(context.viewport.scrolled(context.viewport.first_row, rows));
            }
        }
    }

    fn confirm(&mut self, action: TreeAction, question: String) {
        self.unconfirmed = Some(action);
        self.board.remark(question);
    }

    fn drop_line(&mut self, context: &Context) {
        let dropped = counted(self.open.study.drop_line() as u32, "move");
        self.show_study();
        self.board.remark(format!("Dropped {dropped}. {} undoes that.", context.label(keys::UNDO)));
    }

    fn ask(&mut self, text: Text) {
        let mut annotation = self.study().annotation().clone();
        let field = match text {
            Text::Comment => Field::after(comment_of(&mut annotation)),
            Text::Marks if annotation.marks.is_empty() => Field::selecting("!"),
            Text::Marks => Field::selecting(&annotation.marks),
            Text::Title => Field::selecting(self.study().title()),
            Text::Player => Field::selecting(&self.player),
        };
        self.typing = Some((text, field));
    }

    /// Text that is refused stays in its field.
    pub(super) fn accept_text(&mut self, context: &mut Context) {
        let Some((text, field)) = self.typing.take() else { return };
        let typed = tidy_comment(&field.text());
        let mut annotation = self.study().annotation().clone();
        match text {
            Text::Comment => *comment_of(&mut annotation) = typed,
            Text::Marks => match tidy_marks(&typed) {
                Ok(marks) => annotation.marks = marks,
                Err(error) => {
                    self.board.remark(sentence(error));
                    self.typing = Some((text, field));
                }
            },
            Text::Title if typed.is_empty() => {}
            Text::Title => self.open.study.rename(typed),
            Text::Player => {
                self.player = typed;
                self.show_openings(true, context);
            }
        }
        self.open.study.annotate(annotation);
    }
}
