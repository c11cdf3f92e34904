#include "core/export/step/products.h"

namespace mechc::step {
namespace {

// The entities that all of a file's products share.
struct Setting {
  Ref product_context;
  Ref definition_context;
  std::array<Ref, 3> units;
  Ref uncertainty;
};

Setting AddSetting(double uncertainty_mm, Exchange& file) {
  const Ref application =
      file.Add("APPLICATION_CONTEXT", Text{"core data for automotive mechanical design processes"});
  file.Add("APPLICATION_PROTOCOL_DEFINITION", Text{"international standard"},
           Text{"automotive_design"}, 2000, application);
  const Ref mm = file.AddComplex(Record("LENGTH_UNIT"), Record("NAMED_UNIT", kDerived),
                                 Record("SI_UNIT", Token{".MILLI."}, Token{".METRE."}));
  return {
      file.Add("PRODUCT_CONTEXT", kNoText, application, Text{"mechanical"}),
      file.Add("PRODUCT_DEFINITION_CONTEXT", Text{"part definition"}, application, Text{"design"}),
      {mm,
       file.AddComplex(Record("NAMED_UNIT", kDerived), Record("PLANE_ANGLE_UNIT"),
                       Record("SI_UNIT", kUnset, Token{".RADIAN."})),
       file.AddComplex(Record("NAMED_UNIT", kDerived),
                       Record("SI_UNIT", kUnset, Token{".STERADIAN."}),
                       Record("SOLID_ANGLE_UNIT"))},
      file.Add("UNCERTAINTY_MEASURE_WITH_UNIT", Record("LENGTH_MEASURE", uncertainty_mm), mm,
               Text{"distance_accuracy_value"}, Text{"confusion accuracy"})};
}

class ProductWriter {
 public:
  struct Written {
    Ref definition;
    Ref representation;
    Ref origin;
  };

  ProductWriter(const Setting& setting, const std::function<Ref()>& add_origin, Exchange& file)
      : setting_(setting), add_origin_(add_origin), file_(file) {}

  Written Add(const Product& product) {
    // An assembly holds its own origin, and then the place of each component.
    std::vector<Ref> items{add_origin_()};
    std::vector<std::vector<Instance>> uses;
    for (const Product& component : product.components) {
      std::vector<Instance>& instances = uses.emplace_back(component.instances);
      if (instances.empty()) instances.push_back({std::string(component.name), add_origin_()});
      for (const Instance& instance : instances) items.push_back(instance.placement);
    }
    items.insert(items.end(), product.solids.begin(), product.solids.end());
    const Written whole{AddDefinition(Text{product.name}),
                        file_.Add(product.solids.empty() ? "SHAPE_REPRESENTATION"
                                                         : "ADVANCED_BREP_SHAPE_REPRESENTATION",
                                  kNoText, items, AddSpace()),
                        items.front()};
    file_.Add("SHAPE_DEFINITION_REPRESENTATION",
              file_.Add("PRODUCT_DEFINITION_SHAPE", kNoText, kNoText, whole.definition),
              whole.representation);
    for (size_t i = 0; i < product.components.size(); ++i) {
      const Written part = Add(product.components[i]);
      for (const Instance& instance : uses[i]) AddInstance(instance, part, whole);
    }
    return whole;
  }

 private:
  Ref AddDefinition(Text name) {
    const Ref product =
        file_.Add("PRODUCT", name, name, kNoText, std::array{setting_.product_context});
    file_.Add("PRODUCT_RELATED_PRODUCT_CATEGORY", Text{"part"}, kUnset, std::array{product});
    return file_.Add("PRODUCT_DEFINITION", Text{"design"}, kNoText,
                     file_.Add("PRODUCT_DEFINITION_FORMATION", kNoText, kNoText, product),
                     setting_.definition_context);
  }

  // Each product has a space of its own, since a transformation must join two different ones.
  Ref AddSpace() {
    return file_.AddComplex(
        Record("GEOMETRIC_REPRESENTATION_CONTEXT", 3),
        Record("GLOBAL_UNCERTAINTY_ASSIGNED_CONTEXT", std::array{setting_.uncertainty}),
        Record("GLOBAL_UNIT_ASSIGNED_CONTEXT", setting_.units),
        Record("REPRESENTATION_CONTEXT", kNoText, Text{"3D"}));
  }

  void AddInstance(const Instance& instance, const Written& part, const Written& assembly) {
    const Ref move =
        file_.Add("ITEM_DEFINED_TRANSFORMATION", kNoText, kNoText, part.origin, instance.placement);
    const Ref relationship =
        file_.AddComplex(Record("REPRESENTATION_RELATIONSHIP", kNoText, kNoText,
                                part.representation, assembly.representation),
                         Record("REPRESENTATION_RELATIONSHIP_WITH_TRANSFORMATION", move),
                         Record("SHAPE_REPRESENTATION_RELATIONSHIP"));
    const Ref use =
        file_.Add("NEXT_ASSEMBLY_USAGE_OCCURRENCE", Text{std::to_string(++uses_)},
                  Text{instance.name}, kNoText, assembly.definition, part.definition, kUnset);
    file_.Add("CONTEXT_DEPENDENT_SHAPE_REPRESENTATION", relationship,
              file_.Add("PRODUCT_DEFINITION_SHAPE", Text{"Placement"}, Text{"Placement of an item"},
                        use));
  }

  Setting setting_;
  const std::function<Ref()>& add_origin_;
  Exchange& file_;
  int uses_ = 0;
};

}  // namespace

void AddProducts(const Product& root, double uncertainty_mm, const std::function<Ref()>& add_origin,
                 Exchange& file) {
  ProductWriter(AddSetting(uncertainty_mm, file), add_origin, file).Add(root);
}

}  // namespace mechc::step
