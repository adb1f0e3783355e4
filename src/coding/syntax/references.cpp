#include "coding/syntax/references.h"

#include <algorithm>

#include "base/text.h"
#include "coding/paths.h"

namespace pipit::coding {
namespace {

using Kind = ModulePlace::Kind;

/// Imports and assignments are followed this far, which also ends any cycle.
constexpr int kMaxDepth = 8;
constexpr std::string_view kClasses = "class_definition|class_declaration|abstract_class_declaration|class";
constexpr std::string_view kLiterals =
    "dictionary|list|set|tuple|string|integer|float|list_comprehension|dictionary_comprehension|set_comprehension|"
    "array|template_string|number|regex";
/// What may hold an object of any class.
constexpr std::string_view kOpenTypes = "Any|any|unknown|object|Object|Self|self|cls|type|super";
/// Functions that take the name of an attribute as a string.
constexpr std::string_view kReflection = "getattr|setattr|hasattr|delattr|patch|spyOn|mock.method|stub|Reflect.";

/// The answer, if all agree on it.
template <typename Items, typename Judge>
Refers agreed(const Items& items, Judge judge) {
  std::optional<Refers> answer;
  for (const auto& item : items) {
    const Refers own = judge(item);
    answer = answer.value_or(own) == own ? own : Refers::unknown;
  }
  return answer.value_or(Refers::unknown);
}

Refers yes_if(bool condition) { return condition ? Refers::yes : Refers::no; }

/// The class whose method or field this node names, or null.
const Node* declaring_class(const Node& name) {
  if (name.is_in(
          "method_definition|field_definition|public_field_definition|method_signature|abstract_method_signature")) {
    return name.field != "value" && name.parent->is_in("class_body") ? name.enclosing(kClasses) : nullptr;
  }
  if (!name.is_in("function_definition", "name") && !name.is_in("assignment", "left")) return nullptr;
  const Node* scope = name.parent->enclosing("function_definition|class_definition");
  return scope != nullptr && scope->is("class_definition") ? scope : nullptr;
}

bool is_imported(const Node& binding, const Scopes& file) {
  if (binding.enclosing("import_statement|import_from_statement") != nullptr) return true;
  const Node* declarator = binding.enclosing("variable_declarator");
  const Node* value = declarator != nullptr ? declarator->child("value") : nullptr;
  return value != nullptr && (module_named_by(*value, file) ||
                              (value->is("member_expression") && module_named_by(*value->child("object"), file)));
}

/// Whether a string is this name, or a dotted path to it, in a place where it is looked up as the program runs.
bool is_looked_up(const Node& content) {
  const Node* call = content.parent->is_in("argument_list|arguments") ? content.parent->parent->parent : nullptr;
  return call != nullptr && !call->children.empty() && contains_any(call->children.front()->text, kReflection);
}

bool is_member(const Node& name) {
  return name.is_in("attribute", "attribute") || name.is_in("member_expression", "property") ||
         name.is("shorthand_property_identifier_pattern") || name.is_in("pair_pattern", "key");
}

/// In such a file, any object may be a module.
bool loads_modules_as_values(const Scopes& file) {
  return std::ranges::any_of(file.tree->nodes, [&](const Node& node) {
    if (node.is("identifier|property_identifier"))
      return is_listed("import_module|__import__|requireActual|importActual", node.text);
    const bool is_load = node.is("call_expression") && module_named_by(node, file);
    return node.is("import_require_clause") ||
           (is_load && node.text.starts_with("import") && !node.is_in("await_expression"));
  });
}

/// Follows a name that is defined at the top of a file, through imports and exports.
class TopLevel {
 public:
  TopLevel(const Definition& definition, const Sources& sources)
      : definition_(definition), name_(definition.name->text), sources_(sources) {}

  Refers judge(const Node& node, const Scopes& file, int depth = 0) const {
    if (node.is("string_content|string_fragment")) return judge_string(node, file);
    if (const auto module = module_supplying(node, file)) {
      // A default import is the module itself only in CommonJS, and otherwise an object whose keys keep their names.
      const Node* object = node.parent->child("object");
      const Nodes bindings = object != nullptr && !file.is_python ? file.bindings_of(*object) : Nodes();
      const bool is_default = bindings.size() == 1 && bindings[0]->is_in("import_clause");
      if (is_default && !definition_.file->tree->bytes.contains("exports")) return Refers::no;
      return from_module(*module, file, depth);
    }
    if (is_member(node) && !is_commonjs_export(node) && loads_modules_as_values(file)) return Refers::unknown;
    if (!file.is_variable(node)) return is_commonjs_export(node) ? exported_by(file, depth) : Refers::no;
    const Nodes bindings = file.bindings_of(node);
    if (!bindings.empty()) return of_bindings(bindings, file, depth);
    if (file.is_python) return from_stars(file, depth).value_or(Refers::no);
    // Scripts share what they define at their top.
    return contains_any(definition_.file->tree->bytes, "export|import |require(") ? Refers::no : Refers::unknown;
  }

 private:
  Refers judge_string(const Node& content, const Scopes& file) const {
    const Node* statement = content.enclosing("assignment|augmented_assignment");
    if (statement != nullptr && statement->child("left")->text == "__all__") return exported_by(file, 0);
    const Node& use = *content.parent->parent;
    const bool indexes_module = use.is("subscript_expression") && module_named_by(*use.child("object"), file);
    const bool is_annotation =
        content.enclosing("type") != nullptr && !content.enclosing("type")->text.contains("Literal");
    if (is_annotation && content.text == name_) return exported_by(file, 0);
    return indexes_module || is_looked_up(content) ? Refers::unknown : Refers::no;
  }

  Refers of_bindings(const Nodes& bindings, const Scopes& file, int depth) const {
    if (std::ranges::contains(bindings, definition_.name)) {
      // A fallback for an import that fails has the name of something else.
      const auto is_own = [&](const Node* binding) { return !is_imported(*binding, file); };
      return std::ranges::all_of(bindings, is_own) ? Refers::yes : Refers::unknown;
    }
    return agreed(bindings, [&](const Node* binding) {
      const auto module = module_supplying(*binding, file);
      return module ? from_module(*module, file, depth) : Refers::no;
    });
  }

  Refers from_module(std::string_view specifier, const Scopes& importer, int depth) const {
    const ModulePlace place = find_module(specifier, importer.tree->path, sources_.paths);
    if (place.kind == Kind::foreign) return Refers::no;
    const auto found = sources_.files.find(place.path);
    const bool is_known = place.kind == Kind::project && found != sources_.files.end() && depth < kMaxDepth;
    const Refers exported = is_known ? exported_by(found->second, depth + 1) : Refers::unknown;
    const bool is_submodule =
        importer.is_python &&
        find_module(submodule(specifier, name_), importer.tree->path, sources_.paths).kind == Kind::project;
    return exported == Refers::unknown && is_submodule ? Refers::no : exported;
  }

  /// Whether what the file offers under the name is the definition.
  Refers exported_by(const Scopes& file, int depth) const {
    const Nodes bindings = file.top_level(name_);
    if (file.is_python && !bindings.empty()) return of_bindings(bindings, file, depth);
    for (const Node& node : file.tree->nodes) {
      if (file.is_python || node.text != name_ || !node.children.empty()) continue;
      if (node.is_in("export_specifier")) {
        if (node.field == "alias") return Refers::no;
        if (node.parent->child("alias") == nullptr) return judge(node, file, depth);
      }
      const bool is_bound_here = std::ranges::contains(bindings, &node);
      if (is_commonjs_export(node) || (is_bound_here && node.enclosing("export_statement") != nullptr)) {
        return bindings.empty() ? yes_if(&file == definition_.file) : of_bindings(bindings, file, depth);
      }
    }
    return from_stars(file, depth).value_or(Refers::unknown);
  }

  std::optional<Refers> from_stars(const Scopes& file, int depth) const {
    std::optional<Refers> answer;
    for (const std::string& specifier : starred_modules(*file.tree)) {
      const Refers own = from_module(specifier, file, depth);
      if (own == Refers::yes) return own;
      if (own == Refers::no) answer = own;
    }
    return answer;
  }

  const Definition& definition_;
  std::string_view name_;
  const Sources& sources_;
};

/// Follows a method, as far as the class of each object is plain from the code.
class Member {
 public:
  Member(const Definition& definition, const Sources& sources) : definition_(definition), sources_(sources) {}

  Refers judge(const Node& node, const Scopes& file) const {
    if (node.is("string_content|string_fragment")) return is_looked_up(node) ? Refers::unknown : Refers::no;
    if (const Node* owner = declaring_class(node)) return lineage(*owner, file, 0);
    if (node.is_in("attribute", "attribute") || node.is_in("member_expression", "property")) {
      return class_of(*node.parent->child("object"), file, 0);
    }
    if (node.is("shorthand_property_identifier_pattern") || node.is_in("pair_pattern", "key") ||
        node.is_in("method_signature|property_signature")) {
      return module_supplying(node, file) ? Refers::no : Refers::unknown;
    }
    // A field may be given by its name when the object is made.
    const bool is_field = !definition_.name->is_in("function_definition|method_definition");
    if (is_field && (node.is_in("keyword_argument", "name") || node.is_in("keyword_pattern"))) return Refers::unknown;
    // As in `@size.setter`.
    const Nodes bindings = file.is_python && file.is_variable(node) ? file.bindings_of(node) : Nodes();
    const Node* owner = bindings.empty() ? nullptr : declaring_class(*bindings.front());
    return owner == nullptr ? Refers::no : lineage(*owner, file, 0);
  }

 private:
  static Nodes bases_of(const Node& type) {
    for (const Node* part : type.children) {
      if (part->field == "superclasses") return part->children;
      if (!part->is("class_heritage") || part->children.empty()) continue;
      const Node* first = part->children.front();
      return first->is("implements_clause") ? Nodes()
                                            : Nodes{first->is("extends_clause") ? first->child("value") : first};
    }
    return {};
  }

  /// Whether a class has the method, as its own or by inheriting or overriding it.
  Refers lineage(const Node& type, const Scopes& file, int depth) const {
    if (&type == definition_.owner) return Refers::yes;
    // What the method overrides would have to be renamed too, with all else that overrides it.
    for (const Node* base : bases_of(*definition_.owner)) {
      if (type.child("name") != nullptr && has_name(base->text, type.child("name")->text)) return Refers::unknown;
    }
    Refers answer = Refers::no;
    for (const Node* base : bases_of(type)) {
      const Refers own = base->is("keyword_argument") ? Refers::no : of_type(*base, file, depth + 1);
      if (own == Refers::yes) return own;
      if (own == Refers::unknown) answer = own;
    }
    return answer;
  }

  /// The same, for the class that an annotation or an expression names.
  Refers of_type(const Node& type, const Scopes& file, int depth) const {
    if (depth > kMaxDepth || is_listed(kOpenTypes, type.text)) return Refers::unknown;
    if (type.is("predefined_type|array_type")) return Refers::no;
    if (type.is("type|type_annotation|generic_type|subscript") && !type.children.empty()) {
      const bool wraps = starts_with_any(type.text, "Optional|Union|Annotated|Type|type[|Readonly|Partial|typing.");
      return wraps ? Refers::unknown : of_type(*type.children.front(), file, depth + 1);
    }
    const Node* owner_name = definition_.owner->child("name");
    const Node* name = type.is("attribute|member_expression") ? type.children.back() : &type;
    const Nodes bindings = file.is_variable(type) ? file.bindings_of(type) : Nodes();
    if (bindings.size() == 1 && bindings[0]->is_in(kClasses)) return lineage(*bindings[0]->parent, file, depth);
    if (owner_name != nullptr && name->text == owner_name->text) {
      const Refers same = TopLevel({definition_.file, owner_name}, sources_).judge(*name, file);
      // Under that name, it may be a default import of the class.
      return same == Refers::no && !is_foreign(type, file) ? Refers::unknown : same;
    }
    const bool is_built_in = file.is_variable(type) && bindings.empty() && starred_modules(*file.tree).empty();
    return is_built_in || is_foreign(type, file) ? Refers::no : Refers::unknown;
  }

  /// Whether it is, or is an attribute of, something imported from outside the project.
  bool is_foreign(const Node& expression, const Scopes& file) const {
    const Node* root = &expression;
    while (root->is("attribute|member_expression")) root = root->child("object");
    const Nodes bindings = root->is("identifier|type_identifier") ? file.bindings_of(*root) : Nodes();
    if (bindings.empty()) return false;
    const Node* binding = bindings[0]->field == "alias" ? bindings[0]->parent->child("name") : bindings[0];
    const auto source = module_supplying(binding->is("dotted_name") ? *binding->children.front() : *binding, file);
    const auto is_outside = [&](const std::optional<std::string>& module) {
      return !module ||
             (!module->starts_with('.') && find_module(*module, file.tree->path, sources_.paths).kind == Kind::foreign);
    };
    const auto whole = module_named_by(*root, file);
    return (source || whole) && is_outside(source) && is_outside(whole);
  }

  Refers class_of(const Node& object, const Scopes& file, int depth) const {
    if (depth > kMaxDepth) return Refers::unknown;
    if (object.is(kLiterals)) return Refers::no;
    const bool is_self = is_listed(file.is_python ? "self|cls|super()" : "this|super", object.text);
    if (is_self) {
      const Node* holder =
          object.enclosing("class_definition|class_body|function_expression|function_declaration|object");
      if (holder == nullptr || !holder->is("class_definition|class_body")) return Refers::unknown;
      const Node& type = holder->is("class_body") ? *holder->parent : *holder;
      return object.text.starts_with("super") && &type == definition_.owner ? Refers::unknown
                                                                            : lineage(type, file, depth);
    }
    if (object.is("parenthesized_expression")) return class_of(*object.children.front(), file, depth + 1);
    if (object.is("new_expression|call")) {
      // A function may return anything, and by custom only a class has a capital.
      const Node& callee = *object.children.front();
      const std::string_view name = callee.text.substr(callee.text.rfind('.') + 1);
      const bool makes_object = object.is("new_expression") || name < "[" || is_listed("dict|list|set|str", name);
      return makes_object ? of_type(callee, file, depth + 1) : Refers::unknown;
    }
    if (const auto module = module_named_by(object, file)) {
      if (file.is_python && find_module(*module, file.tree->path, sources_.paths).kind == Kind::project)
        return Refers::no;
    }
    const Nodes bindings = file.is_variable(object) ? file.bindings_of(object) : Nodes();
    if (bindings.empty()) return of_type(object, file, depth + 1);
    return agreed(bindings, [&](const Node* binding) {
      if (binding->is_in(kClasses) || is_imported(*binding, file)) return of_type(object, file, depth + 1);
      const Node& holder = *binding->parent;
      if (const Node* annotation = holder.child("type")) return of_type(*annotation, file, depth + 1);
      const Node* value = holder.is("assignment") ? holder.child("right") : holder.child("value");
      const bool is_assigned = holder.is("assignment|variable_declarator") && value != nullptr;
      return is_assigned ? class_of(*value, file, depth + 1) : Refers::unknown;
    });
  }

  const Definition& definition_;
  const Sources& sources_;
};

}  // namespace

bool is_commonjs_export(const Node& name) {
  constexpr std::string_view kExports = "exports|module.exports";
  if (name.is_in("member_expression", "property")) return is_listed(kExports, name.parent->child("object")->text);
  const bool is_key = name.is_in("pair", "key") || name.is_in("method_definition", "name");
  const Node* object = name.is("shorthand_property_identifier") ? name.parent : is_key ? name.parent->parent : nullptr;
  return object != nullptr && object->is_in("assignment_expression", "right") &&
         is_listed(kExports, object->parent->child("left")->text);
}

std::string_view owner_of(const Definition& definition) {
  const Node* name = definition.owner != nullptr ? definition.owner->child("name") : nullptr;
  return name != nullptr ? name->text : stem_of(definition.file->tree->path);
}

std::vector<Definition> definitions_of(std::string_view name, const Sources& sources) {
  std::vector<Definition> definitions;
  for (const auto& [path, file] : sources.files) {
    const Nodes bindings = file.top_level(name);
    const auto own = std::ranges::find_if(bindings, [&](const Node* binding) { return !is_imported(*binding, file); });
    if (own != bindings.end()) definitions.push_back({&file, *own});
    for (const Node& node : file.tree->nodes) {
      if (node.text != name || !node.children.empty()) continue;
      const Node* owner = declaring_class(node);
      const auto is_same = [&](const Definition& known) { return known.file == &file && known.owner == owner; };
      const bool defines = owner != nullptr || (bindings.empty() && is_commonjs_export(node));
      if (defines && std::ranges::none_of(definitions, is_same)) definitions.push_back({&file, &node, owner});
    }
  }
  return definitions;
}

Refers refers_to(const Definition& definition, const Node& node, const Scopes& file, const Sources& sources) {
  if (file.is_python != definition.file->is_python) return Refers::no;
  return definition.owner == nullptr ? TopLevel(definition, sources).judge(node, file)
                                     : Member(definition, sources).judge(node, file);
}

}  // namespace pipit::coding
