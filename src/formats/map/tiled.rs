//! Tiled's JSON maps. A layer of tiles is one list, row by row, and layers may stand in groups.

use serde_json::Value;

use crate::Hexagons;
use crate::data::map::{Builder, unflipped};
use crate::data::{PuzzleError, alternatives, quoted, refuse};

pub(super) fn is_signed(value: &Value) -> bool {
    value["layers"].as_array().is_some_and(|layers| layers.iter().all(Value::is_object)) || is_tile_layer(value)
}

fn is_tile_layer(layer: &Value) -> bool {
    layer["type"] == "tilelayer" || layer["data"][0].is_number() && layer["width"].is_u64()
}

fn tile_layers(value: &Value) -> Vec<&Value> {
    match value["layers"].as_array() {
        Some(layers) => layers.iter().flat_map(tile_layers).collect(),
        None => Vec::from_iter(is_tile_layer(value).then_some(value)),
    }
}

fn hexagons(value: &Value) -> Result<Hexagons, PuzzleError> {
    Ok(match (value["staggeraxis"].as_str(), value["staggerindex"].as_str()) {
        (Some("y"), Some("odd")) => Hexagons::OddRows,
        (Some("y"), Some("even")) => Hexagons::EvenRows,
        (Some("x"), Some("odd")) => Hexagons::OddColumns,
        (Some("x"), Some("even")) => Hexagons::EvenColumns,
        _ => refuse!("it is a Tiled map of hexagons, but its staggeraxis and staggerindex do not say how they lie"),
    })
}

pub(super) fn read(value: &Value, wanted: Option<&str>, map: &mut Builder) -> Result<(), PuzzleError> {
    match value["orientation"].as_str() {
        None | Some("orthogonal" | "isometric" | "oblique") => {}
        Some("hexagonal") => map.map.hexagons = Some(hexagons(value)?),
        Some(other) => refuse!("it is a Tiled map whose cells are {}, which is not read", quoted(other)),
    }
    let layers = tile_layers(value);
    let names = || alternatives(layers.iter().take(16).map(|layer| quoted(layer["name"].as_str().unwrap_or(""))));
    let chosen = Vec::from_iter(layers.iter().filter(|layer| wanted.is_none_or(|name| layer["name"] == name)));
    let layer = match (&chosen[..], wanted) {
        ([layer], _) => layer,
        _ if layers.is_empty() => refuse!("it has no layer of tiles"),
        ([], Some(name)) => refuse!("it has no layer of tiles named {}; {OPT_LAYER} takes {}", quoted(name), names()),
        (_, Some(name)) => refuse!("it has several layers named {}; rename the one with the walls", quoted(name)),
        (_, None) => refuse!("it has {} layers of tiles; pick {} with {OPT_LAYER}", layers.len(), names()),
    };
    let Some(tiles) = layer["data"].as_array() else {
        refuse!("its tiles are in chunks or in Base64; in Tiled, make the map finite and its tile layer format CSV");
    };
    let Some(width @ 1..) = layer["width"].as_u64() else {
        refuse!("its layer's width must be a whole number above 0, not {}", quoted(&layer["width"].to_string()));
    };
    if layer["height"].as_u64().is_some_and(|height| height.checked_mul(width) != Some(tiles.len() as u64)) {
        refuse!("its layer declares {} × {width} tiles, but has {}", layer["height"], tiles.len());
    }
    let tile = |tile: &Value| tile.as_i64().and_then(unflipped).map_or_else(|| tile.to_string(), |own| own.to_string());
    tiles.chunks(usize::try_from(width).unwrap_or(usize::MAX)).try_for_each(|row| map.add_cells(row.iter().map(tile)))
}
