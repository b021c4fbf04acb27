//! The look of the sheets.

use rust_xlsxwriter::{Format, FormatAlign, FormatBorder};

use crate::workbook::sheet::Style;

pub(super) const A4: u8 = 9;
pub(super) const INK: u32 = 0x1F_3650;
pub(super) const RULE: u32 = 0xD5_DBE3;
const MUTED: u32 = 0x5B_6675;
const PALE: u32 = 0xEC_F0F5;

pub(super) struct Formats {
    pub title: Format,
    pub verdict: Format,
    pub plain: Format,
    pub muted: Format,
    pub prose: Format,
    pub aside: Format,
    pub doubt: Format,
    /// Of columns.
    pub header: Format,
    /// Of a group of rows.
    pub band: Format,
    pub result: Format,
    /// Blue on cream, as financial models mark what may be changed.
    pub input: Format,
    pub constant: Format,
    pub cheapest: Format,
    pub alarm: Format,
}

impl Formats {
    pub fn new() -> Formats {
        let plain = Format::new().set_font_name("Arial").set_font_size(10).set_align(FormatAlign::VerticalCenter);
        let with = || plain.clone();
        let prose = with().set_text_wrap().set_align(FormatAlign::Top);
        let boxed = |format: Format| format.set_border(FormatBorder::Thin).set_border_color(RULE);
        Formats {
            title: with().set_font_size(16).set_bold().set_font_color(INK),
            verdict: with().set_font_size(14).set_bold().set_font_color(INK).set_text_wrap(),
            muted: with().set_font_color(MUTED),
            aside: prose.clone().set_font_color(MUTED),
            doubt: prose.clone().set_background_color(0xFF_F4E0).set_font_color(0x6B_4200),
            header: with().set_bold().set_font_color(0xFF_FFFF).set_background_color(INK),
            band: with().set_bold().set_font_color(INK).set_background_color(PALE),
            result: with().set_bold().set_border_top(FormatBorder::Thin).set_border_top_color(INK),
            input: boxed(with().set_font_color(0x00_00FF).set_background_color(0xFF_FBE6)),
            constant: with().set_font_color(MUTED).set_italic(),
            cheapest: Format::new().set_background_color(0xE2_F3E6).set_font_color(0x14_5A2A),
            alarm: Format::new().set_background_color(0xFD_E7E7).set_font_color(0xA1_1212),
            prose,
            plain,
        }
    }
}

pub(super) fn right(format: &Format) -> Format {
    format.clone().set_align(FormatAlign::Right)
}

pub(super) fn styled(format: &Format, style: Style) -> Format {
    right(format).set_num_format(match style {
        Style::Money => "#,##0_);(#,##0);\"–\"_)",
        Style::Price => "#,##0.00##_);(#,##0.00##)",
        Style::Whole => "#,##0_)",
        Style::Decimal => "#,##0.0#_)",
        Style::Percent => "0.0%_)",
        Style::Factor => "0.0000_)",
    })
}

/// With as many places as that value has, so that an input is never shown rounded.
pub(super) fn exactly(format: &Format, style: Style, value: crate::quantity::Dec) -> Format {
    let shown = if style == Style::Percent { value * 100usize.into() } else { value };
    let places = shown.significant(8).plain().as_str().split_once('.').map_or(0, |(_, places)| places.len());
    let (least, sign) = match style {
        Style::Percent => (1, "%"),
        Style::Price => (2, ""),
        _ => (0, ""),
    };
    match places.max(least) {
        // A fraction that is typed over a whole number must show too.
        0 if value < 1000usize.into() => right(format).set_num_format("General_)"),
        0 => right(format).set_num_format("#,##0_)"),
        places => right(format).set_num_format(format!("#,##0.{}##{sign}_)", "0".repeat(places))),
    }
}
