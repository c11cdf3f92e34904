#include "server/convert/drawing_messages.h"

namespace mechc::server {

drawing::Request FromProto(const v1::Drawing& message) {
  drawing::Request request{
      message.content(), message.unit(), {message.layers().begin(), message.layers().end()}};
  if (message.has_body()) request.body = message.body();
  if (message.has_tolerance_mm()) request.tolerance_mm = message.tolerance_mm();
  return request;
}

void ToProto(const drawing::Account& account, v1::DrawingReport& message) {
  message.set_format(std::string(account.format));
  message.set_unit(std::string(account.unit));
  message.set_scale_mm(account.scale_mm);
  message.set_stated_unit(std::string(account.stated_unit));
  for (const drawing::Tally& tally : account.tallies) {
    v1::DrawingEntities& row = tally.cause.empty() ? *message.add_read() : *message.add_left_out();
    row.set_kind(tally.kind);
    row.set_layer(tally.layer);
    row.set_count(static_cast<int32_t>(tally.count));
    row.set_cause(std::string(tally.cause));
  }
  message.set_body(static_cast<int32_t>(account.body));
  message.set_body_count(static_cast<int32_t>(account.body_count));
  message.set_hole_count(static_cast<int32_t>(account.hole_count));
  message.set_widest_gap_mm(account.widest_gap_mm);
  if (account.tolerance_mm) message.set_tolerance_mm(*account.tolerance_mm);
}

void ToProto(const custom::Drawing& shape, v1::CustomShape& message) {
  for (size_t i = 0; i < shape.polygons.size(); ++i) {
    v1::Polygon& polygon = shape.IsVoid(i) ? *message.add_voids() : *message.add_solids();
    for (const custom::DrawnPoint& drawn : shape.polygons[i]) {
      v1::PolygonPoint& point = *polygon.add_points();
      point.set_x_mm(drawn.at.x);
      point.set_y_mm(drawn.at.y);
      point.set_bulge(drawn.bulge);
    }
  }
}

}  // namespace mechc::server
