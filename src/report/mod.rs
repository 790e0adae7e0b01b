//! Text boards, tables and the HTML page, from plain search records.
