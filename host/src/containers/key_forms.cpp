#include "host/src/containers/key_forms.hpp"

#include "host/src/containers/container_state.hpp"

namespace cairn::detail {
namespace {

/// The forms of keys, by their names in OpenCL C.
const std::map<std::string, std::uint32_t> &key_forms() {
    static const std::map<std::string, std::uint32_t> all = [] {
        std::map<std::string, std::uint32_t> forms{{"custom", CAIRN__KEY_CUSTOM}};
        const auto add = [&](const std::string &name, std::uint32_t bytes, std::uint32_t flags) {
            for (const std::uint32_t count : {1, 2, 3, 4, 8, 16}) {
                forms[count == 1 ? name : name + std::to_string(count)] =
                    count | bytes << 8 | flags;
            }
        };
        std::uint32_t bytes = 1;
        for (const std::string name : {"char", "short", "int", "long"}) {
            add(name, bytes, CAIRN__KEY_SIGNED);
            add("u" + name, bytes, 0);
            bytes *= 2;
        }
        add("half", 2, CAIRN__KEY_FLOAT);
        add("float", 4, CAIRN__KEY_FLOAT);
        add("double", 8, CAIRN__KEY_FLOAT);
        return forms;
    }();
    return all;
}

std::uint32_t bytes_of(std::uint32_t form) {
    return CAIRN__KEY_UNIT(form) *
           (CAIRN__KEY_COMPONENTS(form) == 3 ? 4 : CAIRN__KEY_COMPONENTS(form));
}

} // namespace

container_layout layout_with_form(const std::string &kind, std::uint32_t key_bytes,
                                  std::uint32_t form, std::uint32_t value_bytes) {
    container_layout layout{kind, 1, key_bytes, (form & CAIRN__KEY_SIGNED) != 0, value_bytes};
    const bool is_plain =
        CAIRN__KEY_COMPONENTS(form) == 1 && key_bytes >= 4 && (form & CAIRN__KEY_FLOAT) == 0;
    for (const auto &[name, known] : key_forms()) {
        layout.kind += known == form && !is_plain ? "/" + name : "";
    }
    return layout;
}

container_layout layout_with_components(const std::string &kind, std::uint32_t count,
                                        std::uint32_t component_bytes, bool is_signed,
                                        bool is_float, std::uint32_t value_bytes) {
    const std::uint32_t flags = is_float ? CAIRN__KEY_FLOAT : is_signed ? CAIRN__KEY_SIGNED : 0;
    const std::uint32_t form = count | component_bytes << 8 | flags;
    return layout_with_form(kind, bytes_of(form), form, value_bytes);
}

std::uint32_t key_form_of(const container_layout &layout) {
    const std::size_t slash = layout.kind.find('/');
    const std::string plain =
        std::string(layout.key_is_signed ? "" : "u") + (layout.key_bytes == 8 ? "long" : "int");
    const auto found =
        key_forms().find(slash != std::string::npos ? layout.kind.substr(slash + 1) : plain);
    if (found == key_forms().end() || layout.key_bytes == 0 ||
        (found->second != CAIRN__KEY_CUSTOM && bytes_of(found->second) != layout.key_bytes)) {
        throw error("this release of Cairn has no " + to_string(layout));
    }
    return found->second;
}

std::string stand_in_key(const container_layout &layout, const custom_key &custom) {
    static const std::map<std::uint32_t, std::string> scalars{
        {1, "uchar"}, {2, "ushort"}, {4, "uint"}, {8, "ulong"}};
    const std::string form =
        "#define CAIRN__KEY_FORM " + std::to_string(key_form_of(layout)) + "U\n";
    if (custom.type.empty()) {
        const auto scalar = scalars.find(layout.key_bytes);
        return form + "typedef " +
               (scalar != scalars.end() ? scalar->second : opaque_type(layout.key_bytes)) +
               " cairn__key;\n";
    }
    return "#include \"cairn.cl\"\n" + custom.source + "\n" + form + "typedef " + custom.type +
           " cairn__key;\n#define CAIRN__KEY_HASH " + custom.hash + "\n#define CAIRN__KEY_EQUAL " +
           custom.equal +
           "\ntypedef char the_key_must_have_the_size_of_the_hosts_type[sizeof(cairn__key) == " +
           std::to_string(layout.key_bytes) + " ? 1 : -1];\n";
}

} // namespace cairn::detail
