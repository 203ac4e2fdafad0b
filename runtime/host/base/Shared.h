//===- Shared.h - Variables that several threads use ----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A variable in the runtime is of one of these types, or is guarded by a Mutex,
// or is set before another thread can reach it and never changes after.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_BASE_SHARED_H
#define CYGNET_HOST_BASE_SHARED_H

#include "host/arch/Arch.h"

namespace cygnet::runtime {

/// A value that any thread may read while another writes it. A load sees all
/// that the storing thread did before its store.
template <typename Type> class Shared {
public:
  constexpr Shared(Type Initial = Type()) : Value(Initial) {}
  Shared(const Shared &) = delete;
  Shared &operator=(const Shared &) = delete;

  Type load() const {
    Type Seen;
    __atomic_load(&Value, &Seen, __ATOMIC_ACQUIRE);
    return Seen;
  }
  void store(Type New) { __atomic_store(&Value, &New, __ATOMIC_RELEASE); }
  Type exchange(Type New) {
    Type Old;
    __atomic_exchange(&Value, &New, &Old, __ATOMIC_ACQ_REL);
    return Old;
  }
  /// Stores \p New only if the value is \p Old, and says whether it was.
  bool exchangeIf(Type Old, Type New) {
    return __atomic_compare_exchange(&Value, &Old, &New, /*weak=*/false,
                                     __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE);
  }

  // The next three functions return the old value.
  Type add(Type Amount) {
    return __atomic_fetch_add(&Value, Amount, __ATOMIC_ACQ_REL);
  }
  Type setBits(Type Bits) {
    return __atomic_fetch_or(&Value, Bits, __ATOMIC_ACQ_REL);
  }
  Type clearBits(Type Bits) {
    return __atomic_fetch_and(&Value, ~Bits, __ATOMIC_ACQ_REL);
  }

private:
  Type Value;
};

/// A count that only one thread and its signal handlers add to, and that any
/// thread may read. Adding needs no locked instruction.
class Counter {
public:
  uint64_t load() const { return __atomic_load_n(&Value, __ATOMIC_RELAXED); }
  void add(uint64_t Amount = 1) { addUninterrupted(Value, Amount); }
  void clear() { __atomic_store_n(&Value, 0, __ATOMIC_RELAXED); }

private:
  uint64_t Value = 0;
};

// The functions below are atomic accesses to the structures of Layout.h, whose
// fields must stay plain because compiled probes use them.
template <typename Type> Type loadProbeField(const Type &Field) {
  return __atomic_load_n(&Field, __ATOMIC_ACQUIRE);
}

template <typename Type, typename Value>
void storeProbeField(Type &Field, Value New) {
  __atomic_store_n(&Field, New, __ATOMIC_RELEASE);
}

/// Stores \p New only if \p Field is \p Old, and says whether it was.
template <typename Type, typename Value>
bool exchangeProbeField(Type &Field, Type Old, Value New) {
  return __atomic_compare_exchange_n(&Field, &Old, New, /*weak=*/false,
                                     __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE);
}

/// Sets \p Field only if it is null, and says whether it was.
template <typename Type> bool claimProbeField(Type *&Field, Type *New) {
  return !loadProbeField(Field) &&
         exchangeProbeField<Type *>(Field, nullptr, New);
}

} // namespace cygnet::runtime

#endif // CYGNET_HOST_BASE_SHARED_H
