//===- Sites.cpp - The constants that name sites --------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "emit/Sites.h"
#include "cygnet/Layout.h"
#include "emit/IRHelpers.h"
#include "plan/SiteName.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace cygnet {

namespace {
/// The bytes of a packed site, and the places in them that refer to strings.
class SitePacker {
public:
  explicit SitePacker(Module &M) : M(M) {}

  template <typename Field> void addField(Field Value) {
    Parts.push_back(ConstantInt::get(
        Type::getIntNTy(M.getContext(), 8 * sizeof(Field)), Value));
  }
  void addSymbol(StringRef Symbol);
  void addShared(StringRef Text);
  void endString() { Unwritten += '\0'; }

  GlobalVariable &emit(const Twine &Symbol, bool IsShared);

private:
  void writeBytes();

  Module &M;
  /// The site's fields. A global variable among them stands for its offset from
  /// the site.
  SmallVector<Constant *> Parts;
  std::string Unwritten;
};
} // namespace

void SitePacker::writeBytes() {
  Parts.push_back(ConstantDataArray::getString(
      M.getContext(), std::exchange(Unwritten, ""), /*AddNull=*/false));
}

void SitePacker::addShared(StringRef Text) {
  if (Text.empty())
    return;
  std::string Name = "cygnet.text." + utohexstr(xxh3_64bits(Text));
  Constant *Bytes = ConstantDataArray::getString(M.getContext(), Text);
  GlobalVariable *String = M.getNamedGlobal(Name);
  if (!String || !String->hasPrivateLinkage()) {
    String = &createConstant(M, Bytes->getType(), Name, /*IsShared=*/false);
    String->setInitializer(Bytes);
  }
  Unwritten += layout::SharedTextMark;
  writeBytes();
  Parts.push_back(String);
}

/// A piece ends where nested template arguments have ended, or before the
/// qualified name of a type.
static size_t firstPieceBytes(StringRef Symbol) {
  for (size_t Bytes = 2; Bytes < Symbol.size(); ++Bytes)
    if (Symbol[Bytes] == 'N'
            ? StringRef("IEKRP").contains(Symbol[Bytes - 1])
            : Symbol[Bytes] != 'E' && Symbol.slice(Bytes - 2, Bytes) == "EE")
      return Bytes;
  return Symbol.size();
}

void SitePacker::addSymbol(StringRef Symbol) {
  constexpr size_t LongestWhole = 50, LongestUnshared = 8;
  bool IsWhole = Symbol.size() <= LongestWhole;
  while (!Symbol.empty()) {
    StringRef Piece =
        IsWhole ? Symbol : Symbol.take_front(firstPieceBytes(Symbol));
    if ((IsWhole || Piece.size() <= LongestUnshared) &&
        !Piece.contains(layout::SharedTextMark))
      Unwritten += Piece;
    else
      addShared(Piece);
    Symbol = Symbol.drop_front(Piece.size());
  }
}

GlobalVariable &SitePacker::emit(const Twine &Symbol, bool IsShared) {
  writeBytes();
  Type *Offset = Type::getInt32Ty(M.getContext());
  SmallVector<Type *> Types;
  for (Constant *Part : Parts)
    Types.push_back(isa<GlobalVariable>(Part) ? Offset : Part->getType());
  auto *Form = StructType::get(M.getContext(), Types, /*isPacked=*/true);
  GlobalVariable &Site = createConstant(M, Form, Symbol, IsShared);
  auto AsNumber = [&](Constant *Address) {
    return ConstantExpr::getPtrToInt(Address, Type::getInt64Ty(M.getContext()));
  };
  for (Constant *&Part : Parts)
    if (isa<GlobalVariable>(Part))
      Part = ConstantExpr::getTrunc(
          ConstantExpr::getSub(AsNumber(Part), AsNumber(&Site)), Offset);
  Site.setInitializer(ConstantStruct::get(Form, Parts));
  return Site;
}

GlobalVariable *emitSite(Module &M, StringRef EncodedSite, bool IsShared) {
  uint64_t Id = siteId(EncodedSite);
  std::string Name = "cygnet.site." + utohexstr(Id);
  if (GlobalVariable *Earlier = M.getNamedGlobal(Name))
    return Earlier;
  SiteName Site = SiteName::decode(EncodedSite);
  SitePacker Packer(M);
  Packer.addField<decltype(layout::Site::Id)>(Id);
  Packer.addField<decltype(layout::Site::Line)>(Site.Line);
  Packer.addField(static_cast<uint8_t>(Site.Kind));
  Packer.addField<uint8_t>(Site.Flags | layout::SiteSharesText |
                           (Site.Build.empty() ? 0 : layout::SiteHasBuild));
  Packer.addSymbol(Site.Symbol);
  Packer.endString();
  Packer.addSymbol(Site.Name);
  Packer.endString();
  Packer.addShared(Site.File);
  Packer.endString();
  Packer.addShared(Site.Detail);
  Packer.endString();
  if (!Site.Build.empty()) {
    Packer.addShared(Site.Build);
    Packer.endString();
  }
  return &Packer.emit(Name, IsShared);
}

} // namespace cygnet
