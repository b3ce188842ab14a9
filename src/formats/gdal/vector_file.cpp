// Points, lines and polygons from the files of GIS and CAD programs.
#include <ogr_api.h>

#include "formats/gdal/library.hpp"

namespace undula::formats {
namespace {

using gdal::Owned;

/// GDAL's driver, its extension and the format's usual name, in the order of VectorFormat.
constexpr const char* vector_drivers[][3] = {{"GeoJSON", ".geojson", "GeoJSON"},
                                             {"ESRI Shapefile", ".shp", "shapefile"},
                                             {"GPKG", ".gpkg", "GeoPackage"},
                                             {"DXF", ".dxf", "DXF"}};

struct Layer {
  Shapes shapes;
  Shapes labels;        ///< A drawing's texts, as points with names.
  int first_point = 0;  ///< The number of the first feature that has one.
  int first_empty = 0;  ///< The number of the first feature that has no shape.
};

using Layers = std::map<std::string, Layer, std::less<>>;

Shapes::Path path_of(OGRGeometryH curve) {
  Shapes::Path path(GDAL(OGR_G_GetPointCount)(curve));
  if (path.empty()) return path;
  constexpr int stride = sizeof(path[0]);
  GDAL(OGR_G_GetPoints)(curve, path[0].data(), stride, &path[0][1], stride, nullptr, 0);
  return path;
}

/// Adds a geometry and its parts, and returns the number of corners.
std::size_t add_geometry(OGRGeometryH geometry, Shapes& shapes) {
  if (!geometry || GDAL(OGR_G_IsEmpty)(geometry)) return 0;
  const OGRwkbGeometryType type = GDAL(OGR_GT_Flatten)(GDAL(OGR_G_GetGeometryType)(geometry));
  if (type == wkbLineString) return shapes.lines.emplace_back(path_of(geometry)).size();
  if (type == wkbPoint) {
    shapes.points.push_back(path_of(geometry).at(0));
    return 1;
  }
  const bool is_polygon = type == wkbPolygon || type == wkbTriangle;
  if (is_polygon) shapes.polygons.emplace_back();
  std::size_t corners = 0;
  for (int n = 0; n < GDAL(OGR_G_GetGeometryCount)(geometry); ++n) {
    OGRGeometryH part = GDAL(OGR_G_GetGeometryRef)(geometry, n);
    corners += is_polygon ? shapes.polygons.back().emplace_back(path_of(part)).size()
                          : add_geometry(part, shapes);
  }
  return corners;
}

/// Adds a feature with its arcs as chords of four degrees, and returns the number of corners.
std::size_t add_feature(OGRFeatureH feature, const std::string& name, Shapes& shapes) {
  OGRGeometryH geometry = GDAL(OGR_F_GetGeometryRef)(feature);
  if (!geometry) return 0;
  const Owned straight(GDAL(OGR_G_GetLinearGeometry)(geometry, 4, nullptr),
                       GDAL(OGR_G_DestroyGeometry));
  const std::size_t corners = add_geometry(straight.get(), shapes);
  const auto name_up_to = [&](std::vector<std::string>& names, std::size_t count) {
    const std::size_t added = count - names.size();
    for (std::size_t n = 1; n <= added; ++n) {
      names.push_back(added == 1 || name.empty() ? name : fmt::format("{} {}", name, n));
    }
  };
  name_up_to(shapes.names, shapes.points.size());
  name_up_to(shapes.polygon_names, shapes.polygons.size());
  name_up_to(shapes.line_names, shapes.lines.size());
  return corners;
}

std::string text_in(OGRFeatureH feature, int field) {
  return field < 0 ? "" : GDAL(OGR_F_GetFieldAsString)(feature, field);
}

/// Finds the field that is called a name, or else the first of text. It is negative if none is.
int field_of_names(OGRLayerH layer) {
  OGRFeatureDefnH fields = GDAL(OGR_L_GetLayerDefn)(layer);
  for (const char* name : {"name", "gauge", "gage", "station", "label", "id"}) {
    if (const int field = GDAL(OGR_FD_GetFieldIndex)(fields, name); field >= 0) return field;
  }
  for (int field = 0; field < GDAL(OGR_FD_GetFieldCount)(fields); ++field) {
    if (GDAL(OGR_Fld_GetType)(GDAL(OGR_FD_GetFieldDefn)(fields, field)) == OFTString) return field;
  }
  return -1;
}

/// GDAL gives a drawing as one layer, whose features name their own.
std::size_t add_entity(OGRFeatureH entity, Layers& layers) {
  const auto field = [&](const char* name) {
    return text_in(entity, GDAL(OGR_F_GetFieldIndex)(entity, name));
  };
  const std::string kind = field("SubClasses");
  if (field("PaperSpace") == "1" || holds(kind, "Dimension") || holds(kind, "Leader")) return 0;
  Layer& layer = layers[field("Layer")];
  OGRGeometryH geometry = GDAL(OGR_F_GetGeometryRef)(entity);
  // A hatch has the name of its pattern as its text.
  const std::string text = geometry && GDAL(OGR_G_GetDimension)(geometry) == 0 ? field("Text") : "";
  return add_feature(entity, text, text.empty() ? layer.shapes : layer.labels);
}

/// Keeps the numbers of a layer's first feature with no shape, and of its first point.
void note_firsts(OGRFeatureH feature, int number, Layer& layer) {
  if (layer.first_empty == 0 && !GDAL(OGR_F_GetGeometryRef)(feature)) layer.first_empty = number;
  if (layer.first_point == 0 && !layer.shapes.points.empty()) layer.first_point = number;
}

/// Any layer will do if none is `asked` for.
bool is_asked_for(const std::string& layer, const Words& asked) {
  return asked.empty() || std::ranges::count(asked, lower_case(layer)) > 0;
}

Layers read_layers(const InputFile& file, const VectorRequest& request, const Words& asked) {
  const auto& [driver, extension, label] = vector_drivers[static_cast<int>(request.format)];
  const bool is_json = request.format == VectorFormat::geojson;
  const InputFile shown{file.name, is_json ? to_text(file.bytes, file.name) : file.bytes};
  const gdal::Dataset data(shown, GDAL_OF_VECTOR, {driver, extension, request.companions});
  data.check();
  Layers layers;
  std::size_t corners = 0;
  for (int n = 0; data && n < GDAL(GDALDatasetGetLayerCount)(data); ++n) {
    OGRLayerH source = GDAL(GDALDatasetGetLayer)(data, n);
    const std::string name = GDAL(OGR_L_GetName)(source);
    Layer& layer = layers[name];
    if (request.format == VectorFormat::geopackage && !is_asked_for(name, asked)) continue;
    const std::string crs = gdal::wkt_of(GDAL(OGR_L_GetSpatialRef)(source));
    if (!holds(lower_case(crs), "undefined")) layer.shapes.crs = crs;
    const int names = field_of_names(source);
    for (int number = 1;; ++number) {
      const Owned feature(GDAL(OGR_L_GetNextFeature)(source), GDAL(OGR_F_Destroy));
      data.check();
      if (!feature) break;
      corners += request.format == VectorFormat::dxf
                     ? add_entity(feature.get(), layers)
                     : add_feature(feature.get(), text_in(feature.get(), names), layer.shapes);
      note_firsts(feature.get(), number, layer);
      if (corners <= limits::corners) continue;
      refuse_file(file.name,
                  "has over {} corners, which is the limit. Crop or simplify it with ogr2ogr.",
                  limits::corners);
    }
  }
  return layers;
}

/// A drawing's point takes the name of a text at its place. Texts alone count as points.
void name_by_labels(Layer& layer) {
  Shapes& shapes = layer.shapes;
  if (shapes.points.empty() && !shapes.has_outlines()) shapes = layer.labels;
  std::map<std::array<double, 2>, std::string> labels;
  for (std::size_t n = 0; n < layer.labels.points.size(); ++n)
    labels[layer.labels.points[n]] = layer.labels.names[n];
  for (std::size_t n = 0; n < shapes.points.size(); ++n) shapes.names[n] = labels[shapes.points[n]];
}

/// Names the layers that were asked for, or the only one that has what is wanted.
Words choose_layers(const Layers& layers, const Words& asked, bool wants_points,
                    const std::string& file) {
  const char* wanted = wants_points ? "points" : "polygons or lines";
  Words all;
  Words chosen;
  for (const auto& [name, layer] : layers) {
    const Shapes& shapes = layer.shapes;
    if (all.size() < 30 && (name != "entities" || !shapes.names.empty())) all.push_back(name);
    const bool has_wanted = wants_points ? !shapes.points.empty() : shapes.has_outlines();
    if (has_wanted && is_asked_for(name, asked)) chosen.push_back(name);
  }
  if (asked.empty() && chosen.size() > 1) {
    throw KeyError(
        "layer",
        "is missing, and {} has {} in the layers {}. Name one, or several with commas between.",
        file, wanted, listed(chosen, "and"));
  }
  if (chosen.size() < asked.size()) {
    throw KeyError("layer", "names a layer that has no {} in {}, whose layers are {}. Correct it.",
                   wanted, file, listed(all, "and"));
  }
  if (!chosen.empty()) return chosen;
  refuse_file(file, "holds no {}. {}", wanted,
              wants_points ? "Draw each gauge as a point."
                           : "Draw its outlines, or give a pile as a `circle`.");
}

}  // namespace

Shapes read_vector_file(const InputFile& file, const VectorRequest& request) {
  const std::string list = lower_case(request.layers);
  Words asked = list.empty() ? Words{} : split(list, ',');
  for (std::string_view& name : asked) name = trimmed(name);
  Layers layers = read_layers(file, request, asked);
  for (auto& [name, layer] : layers) {
    if (request.format == VectorFormat::dxf) name_by_labels(layer);
    const bool is_alone = layers.size() == 1 || layer.shapes.has_outlines();
    if (request.wants_points || layer.first_point == 0 || !is_alone) continue;
    refuse_file(
        file.name,
        "feature {} is neither a polygon nor a line. Remove it, or give a pile as a `circle`.",
        layer.first_point);
  }
  const Words chosen = choose_layers(layers, asked, request.wants_points, file.name);
  Shapes all{.crs = layers.find(chosen.front())->second.shapes.crs,
             .source = vector_drivers[static_cast<int>(request.format)][2]};
  for (const std::string_view name : chosen) {
    const auto& [shapes, labels, first_point, first_empty] = layers.find(name)->second;
    if (shapes.crs != all.crs) {
      throw KeyError("layer",
                     "names layers in different coordinate systems. Name one, or convert them.");
    }
    if (request.wants_points) {
      if (first_empty != 0) {
        refuse_file(file.name, "feature {} has no place. Give it one, or remove it.", first_empty);
      }
      std::ranges::copy(shapes.points, std::back_inserter(all.points));
      std::ranges::copy(shapes.names, std::back_inserter(all.names));
    } else {
      std::ranges::copy(shapes.polygons, std::back_inserter(all.polygons));
      std::ranges::copy(shapes.lines, std::back_inserter(all.lines));
      std::ranges::copy(shapes.polygon_names, std::back_inserter(all.polygon_names));
      std::ranges::copy(shapes.line_names, std::back_inserter(all.line_names));
    }
  }
  if (std::ranges::all_of(all.names, &std::string::empty)) all.names.clear();
  if (request.format >= VectorFormat::geopackage) all.source += ", layer " + listed(chosen, "and");
  return all;
}

}  // namespace undula::formats
