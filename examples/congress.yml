# Do party leaders lead their members on ten issues? See docs/own_question.md.
analyses: [market]
timezone: America/New_York

groups:
  dem_leaders: {party: D, entity_type: [party, caucus]}
  dem_members: {party: D, entity_type: member}
  rep_leaders: {party: R, entity_type: [party, caucus]}
  rep_members: {party: R, entity_type: member}

hypotheses:
  democrats: dem_leaders.supply -> dem_members.supply
  republicans: rep_leaders.supply -> rep_members.supply

clustering: queries
topic_queries:
  pandemic: [covid*, coronavirus, pandemic, mask*, vaccin*]
  relief: [relief, stimulus, heroes act, ppp, unemployment]
  supreme court: [scotus, supreme court, barrett, ginsburg, rbg]
  health care: [health care, healthcare, aca, pre existing, medicare, medicaid]
  voting: [vote early, ballot*, voter*, early voting, polls]
  economy: [economy, jobs, small business*, tax, taxes]
  climate: [climate*, clean energy, wildfire*, fracking]
  policing: [police, law enforcement, breonna*, riot*]
  china: [china, chinese, ccp]
  immigration: [immigra*, border, daca, refugee*]
