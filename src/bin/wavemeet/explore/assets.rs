//! The page's files, built into the binary.

use axum::Router;
use axum::http::header;
use axum::routing::get;

/// Each file's address, media type and text.
macro_rules! files {
    ($($media_type:literal: $($name:literal)+;)+) => {
        [$($((concat!("/", $name), $media_type, include_str!(concat!("page/", $name))),)+)+]
    };
}

pub fn routes() -> Router {
    let front = ("/", "text/html; charset=utf-8", include_str!("page/index.html"));
    let others = files! {
        "image/svg+xml": "icon.svg";
        "text/css; charset=utf-8": "theme.css" "form.css" "stage.css" "picture.css";
        "text/javascript; charset=utf-8":
            "address.js" "answer.js" "board.js" "busy.js" "canvas.js" "cells.js" "chart.js" "costs.js" "dom.js"
            "engine.js" "face.js" "form.js" "graph.js" "history.js" "lane.js" "layout.js" "levels.js" "main.js"
            "map-editor.js" "marks.js" "messages.js" "moves.js" "player.js" "prose.js" "puzzles.js" "reading.js"
            "routes.js" "search.js" "stroke.js" "switch-editor.js" "table.js" "timeline.js" "transport.js"
            "viewport.js" "zoom.js";
    };
    others.into_iter().chain([front]).fold(Router::new(), |routes, (address, media_type, text)| {
        routes.route(address, get(([(header::CONTENT_TYPE, media_type)], text)))
    })
}
