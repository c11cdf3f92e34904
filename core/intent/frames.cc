#include "core/intent/frames.h"

#include <fmt/format.h>

#include "core/intent/queries.h"

namespace mechc::part {
namespace {

Frame ReadWorldPlane(std::string_view name, const Number& offset) {
  const auto third = static_cast<int>(std::string_view("xyz").find_first_not_of(name));
  // On xz, u is x and v is z, so the right-handed normal is -y.
  Frame plane{.z = WorldAxis{third, name == "xz" ? -1 : 1}.AsVector(),
              .x = WorldAxis{name == "yz" ? 1 : 0}.AsVector()};
  plane.origin.at(third) = offset;
  return plane;
}

Frame ReadTiltedPlane(Params params, const Number& offset) {
  Frame plane{.z = params.Direction("normal"), .offset = offset};
  if (params.Has("origin")) plane.origin = params.Point("origin");
  if (!params.Has("u")) return plane;
  const Vector u = params.Direction("u");
  if (!ValueOf(u).IsParallelTo(ValueOf(plane.z))) {
    plane.x = u;
  } else if (params.IsSound()) {
    params.Reject("u", Reason::kBadValue,
                  fmt::format("is {}, which runs along the normal; give a direction in the plane",
                              DirectionInWords(u)));
  }
  return plane;
}

void ReadTurn(const Value& value, const std::string& path, Params& outer, Frame& frame) {
  std::optional<Params> params =
      outer.ObjectAt(value, path, TurnObject(), R"({"axis": ..., "angle_deg": ...})");
  if (!params) return;
  frame.turns.push_back({params->Direction("axis"), params->Figure("angle_deg"),
                         params->Has("about") ? params->Point("about") : frame.origin});
}

}  // namespace

const Kind& PlaneObject() {
  static const Kind kind{
      "a plane",
      "This is a plane at any angle. Its v is the cross product of its normal and its u.",
      {Param{"origin", "The plane's u and v count from this point. Left out, it is [0, 0, 0].",
             Param::kPoint}
           .Or(),
       {"normal", "The plane faces this way.", Param::kDirection},
       Param{"u",
             "The plane's u runs this way, once projected onto the plane. Left out, it is level "
             "(z cross the normal), or +x on a level plane.",
             Param::kDirection}
           .Or()}};
  return kind;
}

const Kind& TurnObject() {
  static const Kind kind{
      "a rotation",
      "This is a right-handed rotation about a line that is fixed in the world.",
      {{"axis", "The line runs this way.", Param::kDirection},
       Angle("angle_deg", "This is the angle of the rotation, in degrees.", -360, 360),
       Param{"about", "The line passes through this point. Left out, it is the step's [x, y, z].",
             Param::kPoint}
           .Or()}};
  return kind;
}

std::vector<Param> PlaneParams() {
  return {
      Param{.name = "plane",
            .description = "On xy, u is x and v is y. On xz, u is x and v is z. On yz, u is y "
                           "and v is z. An object gives a plane at any angle.",
            .type = Param::kPlane,
            .words = {"xy", "xz", "yz"}}
          .Or("xy"),
      Param{"on",
            "In place of plane, this is a flat face. If it looks along a world axis, u and v are "
            "those of the parallel world plane. Otherwise they count from its centroid, with u "
            "level and v uphill.",
            Param::kFaces}
          .Or()
          .OnlyInSteps(),
      Coordinate("offset",
                 "The plane lies this many mm along the third axis, along its normal, or out of "
                 "the face.")
          .Or(0.0)};
}

Frame ReadPlane(Params& params) {
  if (params.Has("on")) {
    params.Exclude({"plane"}, "with on");
    return {.offset = params.Figure("offset")};
  }
  if (const auto* object = params.Raw("plane").If<Object>()) {
    const Number offset = params.Figure("offset");
    return ReadTiltedPlane(
        {*object, params.Path("plane"), PlaneObject(), params.variables, params.rejection}, offset);
  }
  const std::string_view name = params.Word("plane");
  return ReadWorldPlane(name, params.Figure("offset"));
}

std::optional<FacePlane> ReadFacePlane(Params& params, Draft& draft) {
  if (!params.Has("on")) return std::nullopt;
  return FacePlane{ReadFaceReference(params.Raw("on"), params.Path("on"), params, draft)};
}

Frame ReadUpwardPlane(Params& params) {
  Frame plane = ReadPlane(params);
  const std::optional<WorldAxis> normal = AsWorldAxis(plane.z);
  if (!normal || params.Has("on") || params.Raw("plane").If<Object>() != nullptr) return plane;
  return {.z = WorldAxis{normal->index}.AsVector(), .offset = plane.origin.at(normal->index)};
}

std::vector<Param> PlacementParams() {
  return {Coordinate("x", "It is moved this many mm along x.").Or(0.0),
          Coordinate("y", "It is moved this many mm along y.").Or(0.0),
          Coordinate("z", "It is moved this many mm along z.").Or(0.0),
          Param{"rotate", "After x, y and z, it is turned by this rotation, or by each in a list.",
                Param::kTurns}
              .Or()};
}

Frame ReadPlacement(Params& params) {
  Frame frame{.origin = {params.Figure("x"), params.Figure("y"), params.Figure("z")}};
  if (!params.Has("rotate")) return frame;
  const std::string path = params.Path("rotate");
  const auto* turns = params.Raw("rotate").If<List>();
  if (turns == nullptr) {
    ReadTurn(params.Raw("rotate"), path, params, frame);
  } else if (CheckCount(path, turns->size(), "rotations", Between(0, kMostRotations),
                        params.rejection)) {
    for (size_t i = 0; i < turns->size(); ++i) ReadTurn((*turns)[i], Item(path, i), params, frame);
  }
  return frame;
}

}  // namespace mechc::part
