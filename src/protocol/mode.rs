use crate::engine::keywords;

keywords! {
    /// How a connection is written to.
    #[derive(Default)]
    pub enum Mode {
        #[default]
        Text = "text",
        Json = "json",
        Color = "color",
    }
}
