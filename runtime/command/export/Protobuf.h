//===- Protobuf.h - Encoding a protocol buffer ----------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_COMMAND_EXPORT_PROTOBUF_H
#define CYGNET_COMMAND_EXPORT_PROTOBUF_H

#include "llvm/ADT/SmallString.h"
#include "llvm/Support/LEB128.h"
#include "llvm/Support/raw_ostream.h"

namespace cygnet {

/// Writes the fields of one message. Each starts with its number and type:
///
///   addNumber(1, 300)   08 ac 02
///   addBytes(2, "hi")   12 02 68 69
class MessageWriter {
public:
  explicit MessageWriter(llvm::raw_ostream &OS) : OS(OS) {}

  void addNumber(unsigned Field, uint64_t Value) {
    llvm::encodeULEB128(Field << 3 | NumberType, OS);
    llvm::encodeULEB128(Value, OS);
  }

  void addBytes(unsigned Field, llvm::StringRef Bytes) {
    llvm::encodeULEB128(Field << 3 | BytesType, OS);
    llvm::encodeULEB128(Bytes.size(), OS);
    OS << Bytes;
  }

  /// Adds the message whose fields \p Fill writes.
  template <typename Filler> void addMessage(unsigned Field, Filler Fill) {
    llvm::SmallString<256> Bytes;
    llvm::raw_svector_ostream Stream(Bytes);
    MessageWriter Inner(Stream);
    Fill(Inner);
    addBytes(Field, Bytes);
  }

  template <typename Range> void addNumbers(unsigned Field, Range &&Values) {
    addMessage(Field, [&](MessageWriter &Packed) {
      for (uint64_t Value : Values)
        llvm::encodeULEB128(Value, Packed.OS);
    });
  }

private:
  enum WireType : uint8_t { NumberType = 0, BytesType = 2 };

  llvm::raw_ostream &OS;
};

} // namespace cygnet

#endif // CYGNET_COMMAND_EXPORT_PROTOBUF_H
