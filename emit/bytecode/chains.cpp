// A chain starts at a block that a jump or a branch leads to, or at the `caught` of a handler.
#include "emit/bytecode/chains.h"

#include <map>

#include "llvm/ADT/STLExtras.h"

namespace py2cpp::emit::bytecode {
namespace {

using ir::Opcode;

/// An operation's place in the function.
struct Place {
  unsigned block = 0;
  size_t index = 0;

  auto operator<=>(const Place&) const = default;
};

class ChainFinder {
 public:
  ChainFinder(const ir::Function& function, Refusal& refusal)
      : function_(function), refusal_(refusal) {}

  std::vector<Chain> run() && {
    number_of({});
    // Whatever a chain is the first to lead to comes later, so this loop gets to it.
    std::vector<Chain> chains;
    std::map<int, int> ranks;
    for (const auto& [start, number] : numbers_) {
      ranks[number] = static_cast<int>(chains.size());
      chains.push_back(follow(start));
    }
    for (Chain& chain : chains) {
      for (Route& route : chain.routes) route.chain = ranks[route.chain];
      for (Link& link : chain.links) {
        if (link.handler) link.handler->chain = ranks[link.handler->chain];
      }
    }
    if (!refusal_.op()) check_entrances(chains);
    return chains;
  }

 private:
  const ir::Op* at(Place place) const { return function_.blocks[place.block]->ops[place.index]; }
  static Place start_of(const ir::Edge& edge) { return {edge.target->id, 0}; }
  int number_of(Place start) { return numbers_.try_emplace(start, numbers_.size()).first->second; }

  Chain follow(Place place) {
    Chain chain;
    for (const Opcode code : {Opcode::RaisedAt, Opcode::Caught}) {
      if (!at(place)->is(code)) continue;
      chain.caught.push_back(at(place));
      ++place.index;
    }
    for (;;) {
      const ir::Op* op = at(place);
      ++place.index;
      if (op->is(Opcode::Check)) {
        chain.links.back().handler = find_handler(start_of(op->edges[1]), nullptr);
        place = start_of(op->edges[0]);
        continue;
      }
      chain.links.push_back({op});
      if (op->is(Opcode::Raise, Opcode::Reraise)) {
        chain.links.back().handler = find_handler(place, &chain);
        return chain;
      }
      if (op->info().effect != ir::Effect::Terminator) continue;
      for (const ir::Edge& edge : op->edges) {
        pass(edge, chain.routes.emplace_back(Route{number_of(start_of(edge))}));
      }
      return chain;
    }
  }

  static void pass(const ir::Edge& edge, Route& route) {
    const Route before = route;
    for (auto [parameter, argument] : llvm::zip_equal(edge.target->parameters, edge.arguments)) {
      const ir::Op* earlier = before.arguments.lookup(argument);
      route.arguments[parameter] = earlier ? earlier : argument;
    }
  }

  /// Follows an exception to where it is caught. The interpreter does all that is on the way.
  std::optional<Route> find_handler(Place place, Chain* raiser) {
    Route route;
    for (const ir::Op* op = at(place);; op = at(place)) {
      if (op->is(Opcode::Unwind)) return std::nullopt;
      if (op->is(Opcode::RaisedAt, Opcode::Caught)) break;
      if (op->is(Opcode::KeepAlive)) {
        if (raiser) raiser->unwound.push_back(op->operands[0]);
      } else if (op->is(Opcode::Jump) && op->edges[0].target->id > place.block) {
        pass(op->edges[0], route);
        place = start_of(op->edges[0]);
        continue;
      } else if (op->info().effect != ir::Effect::Constant) {
        refusal_.note(op,
                      "an exception is pending, so only keep_alive and jump can come before caught "
                      "or unwind");
        return std::nullopt;
      }
      ++place.index;
    }
    route.chain = number_of(place);
    return route;
  }

  void check_entrances(llvm::ArrayRef<Chain> chains) {
    auto is_handler = [&](const Route& route) { return !chains[route.chain].caught.empty(); };
    for (const Chain& chain : chains) {
      if (llvm::any_of(chain.routes, is_handler)) {
        refusal_.note(chain.links.back().op, "it leads to a handler, but nothing has raised");
      }
      if (!chain.caught.empty() &&
          (&chain == chains.begin() || !chain.caught.back()->is(Opcode::Caught))) {
        refusal_.note(chain.caught.back(), "it does not start a handler that catches");
      }
    }
  }

  const ir::Function& function_;
  Refusal& refusal_;
  std::map<Place, int> numbers_;  ///< In the order in which they were found.
};

}  // namespace

std::vector<Chain> find_chains(const ir::Function& function, Refusal& refusal) {
  return ChainFinder(function, refusal).run();
}

}  // namespace py2cpp::emit::bytecode
