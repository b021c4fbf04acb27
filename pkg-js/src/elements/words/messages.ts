/** The widgets' sentences for the core's issues. Each placeholder is one of the issue's `values`, or `{outcome}`. */
export const MESSAGE_WORDS = {
  "outcome.beaten": "{rival} is cheaper than {winner}: {rivalCost} against {winnerCost}.",
  "outcome.replaced": "{winner} cannot do the work, and {rival} costs {rivalCost}.",
  "outcome.unable": "{winner} cannot do the work.",

  "message.if": "If {condition}, {outcome}",
  "message.unusualPrice": "On {option}, {slip}. At {usualPrice}, {outcome}",
  "message.unpriced": "{winner} is charged nothing for {topics}. At {prices}, {outcome}",
  "message.waitBridged":
    "{winner} does no work in its first {days} {days|day|days}. With {bridge} meanwhile, {outcome}",
  "message.wait":
    "{winner} does no work in its first {days} {days|day|days}, and {days|that day is|those days are} worth more than its lead over {rival}.",
  "message.spot": "{winner} is priced as if {gpus} {gpus|GPU|GPUs} were always available on spot.",
  "message.spotLead":
    "{winner} is priced as if {gpus} {gpus|GPU|GPUs} were always available on spot. Its lead over {rival} is {lead}.",
  "message.spotInMix":
    "{winner} is priced as if {gpus} {gpus|GPU|GPUs} were always available on spot. With no spot, {outcome}",
  "message.noFabric": "{winner} spreads one job over several machines, and no fast network is known to join them.",
  "message.supply": "{winner} {reason}.",
  "message.supplyNext": "{winner} {reason}. The next cheapest is {rival}, at {rivalCost}.",
  "message.late":
    "{winner} is done in {plannedDays} of {deadlineDays} {deadlineDays|day|days}, but a slower run would take {lateDays}.",
  "message.lateUnless":
    "{winner} is done in {plannedDays} of {deadlineDays} {deadlineDays|day|days}, but a slower run would take {lateDays}. To be safe it needs {nodes} {nodes|node|nodes}, which {nodes|costs|cost} {cost}.",
  "message.otherModelWins": "{winner} serves another model than the one chosen. Check that its answers will do.",

  "message.tooSlow": "It cannot meet the latency target: even one request at a time takes about {fastest} a token.",
  "message.modelTooLarge":
    "The model does not fit in a replica of up to {gpus} of its GPUs. A lower precision may fit.",
  "message.jobTooLarge": "The job does not fit in memory, as each GPU needs at least {needed} GB. Use more GPUs.",
  "message.pastHorizon":
    "The work takes {hours} {hours|hour|hours}, and the period has {horizon}. Use more GPUs, or a longer period.",
  "message.noHours": "The length of the run is not known.",
  "message.noOffer": "None of the catalog's {count} offers can do this work.",

  "message.needed": "Something that this calculation needs has not been entered.",
  "message.needsBridge":
    "The contract starts in month {month}. Choose the on-demand option that does the work until then.",
  "message.needsPrice": "No price is known for this choice. Enter one.",
  "message.needsPrompts": "Enter the prompt tokens of a request.",
  "message.needsGpu": "Choose the GPU that the work is counted in.",
  "message.needsPower": "The power that the server draws is not known.",
  "message.conflict": "This cannot be combined with another entry. Clear one of the two.",
  "message.twoResales": "Enter either a resale value or a yearly loss of value, and clear the other.",
  "message.wrongUnit": "This is a price for each {word}, which is not what this field takes.",
  "message.notApplicable": "This does not apply to the other choices that were made.",
  "message.unreadable": "This entry cannot be read.",
  "message.belowIdle": "Must be at most the peak power, {peak} kW.",
  "message.endBeforeStart": "Must be after the first day, as the window ends just before this day.",
  "message.percentCells": "The cells of {names} end in %, so choose percentages.",
  "message.noPlainNumbers": "No column holds plain numbers of GPUs. The header has {header}.",
  "message.noBridge": "The work has to run somewhere for the first {hours} {hours|hour|hours}, and that is not priced.",
  "message.noBandwidth": "A charge counts Mbps, and no bandwidth is entered.",
  "message.noEgress": "Data sent out is not priced here, or its amount is not entered.",
  "message.noStorage": "Data stored is not priced here, or its amount is not entered.",
  "message.publishedRate": "Published serving rates are not priced, so this option's rate is modelled.",
};
