use crate::app::Context;
use crate::ui::look::Look;

/// One of the app's screens as a widget. Each file beside this one implements it for one screen.
pub struct View<'a, S> {
    pub screen: &'a S,
    pub context: &'a Context,
    pub look: &'a Look,
}
