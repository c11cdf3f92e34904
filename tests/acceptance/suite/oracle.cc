#include "tests/acceptance/suite/oracle.h"

#include <google/protobuf/util/json_util.h>
#include <nlohmann/json.hpp>

namespace mechc::acceptance {
namespace {

using nlohmann::json;

v1::BuildMemberRequest RequestIn(const json& entry) {
  v1::BuildMemberRequest request;
  const auto status =
      google::protobuf::util::JsonStringToMessage(entry.at("request").dump(), &request);
  if (!status.ok()) throw std::runtime_error("the oracle is damaged: " + status.ToString());
  return request;
}

AcceptedCase ParseAccepted(const json& entry) {
  const json& places = entry.at("places");
  return {.name = entry.at("name"),
          .request = RequestIn(entry),
          .length_mm = entry.at("length_mm"),
          .density_g_cm3 = entry.at("density_g_cm3"),
          .counts = entry.at("counts"),
          .figures = entry.at("figures"),
          .extras = entry.at("extras"),
          .datum = places.at("datum"),
          .centroid = places.at("centroid"),
          .channels = places.at("channels"),
          .gyration_radius_45_mm = entry.at("gyration_radius_45_mm")};
}

RejectedCase ParseRejected(const json& entry) {
  std::vector<Fault> violations;
  for (const json& fault : entry.at("violations")) {
    violations.push_back({fault.at("parameter"), fault.at("bound"), fault.at("limit")});
  }
  return {entry.at("name"), RequestIn(entry), violations};
}

Oracle Parse(const json& document) {
  Oracle oracle{document.at("sha256"), document.at("tool"), {}, {}};
  for (const json& entry : document.at("accepted")) oracle.accepted.push_back(ParseAccepted(entry));
  for (const json& entry : document.at("rejected")) oracle.rejected.push_back(ParseRejected(entry));
  return oracle;
}

}  // namespace

const Oracle& TheOracle() {
  static const Oracle oracle = Parse(json::parse(OracleText()));
  return oracle;
}

}  // namespace mechc::acceptance
