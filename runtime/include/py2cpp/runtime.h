// Everything that generated code uses.
#pragma once

#include "py2cpp/call.h"
#include "py2cpp/defaults.h"
#include "py2cpp/entry.h"
#include "py2cpp/frame.h"
#include "py2cpp/generator.h"
#include "py2cpp/machine_types.h"
#include "py2cpp/module.h"
#include "py2cpp/operations.h"
#include "py2cpp/packed_lists.h"
