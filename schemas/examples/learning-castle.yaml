# yaml-language-server: $schema=../route-map.schema.json
format_version: 1
name: Learning Castle
description: The gates of the eduKateSengkang Learning Castle Gate Schema, version 0.1.

gatehouse: /learning-castle/0005
validation: /learning-castle/0107

nodes:
  - { id: /learning-castle/0005, name: Gatehouse }
  - { id: /learning-castle/0107, name: Validation }
  - { id: /learning-castle/0007, name: English, class: relevant_fort, owns: english }
  - { id: /learning-castle/0008, name: Mathematics, class: relevant_fort, owns: mathematics }
  - { id: /learning-castle/0009, name: Science, class: relevant_fort, owns: science }
  - { id: /learning-castle/0010, name: Examinations }
  - { id: proving_ground, name: Proving ground, shared: true }
  - { id: world_return, name: The world, shared: true }
  - { id: relevant_tuition_owner, name: Tuition, class: relevant_service_owner, service: true }

keys:
  actor_known: { evidence: actor_identity_or_role_is_clear }
  intent_known: { evidence: user_goal_is_explicit_or_bounded }
  owner_resolved: { evidence: canonical_owner_is_verified_or_bounded }
  state_resolved: { evidence: smallest_defensible_state_is_assigned }
  evidence_sufficient: { evidence: current_decision_is_supported_enough_to_route }
  bridge_justified: { evidence: receiving_owner_has_real_job_and_handoff_reason }
  transfer_secure: { evidence: capability_survives_meaningful_variation_or_delay }
  independence_secure: { evidence: capability_survives_reduced_support }

# States hold raw facts, such as "transfer: weak". The gates speak of what follows from them.
conditions:
  service_intent: intent = tuition_service
  domain_owner_resolved: key.owner_resolved IN [true, bounded]
  familiar_performance_secure: knowledge = secure AND standard_practice = secure
  transfer_not_secure: transfer != secure
  subject_capability_secure: familiar_performance_secure AND transfer = secure
  constrained_deployment_weak: constrained_deployment = weak
  capability_portable: key.transfer_secure IN [true, bounded] AND key.independence_secure IN [true, bounded]

gates:
  # The two entrances are the widest gates: any gate that knows more about the visitor goes first.
  - gate_id: /learning-castle/0030
    name: learner_gate
    actor_scope: learner
    open_if: actor = learner
    permitted_destinations: [/learning-castle/0005]
    edge_type: gate_road
    size: 10

  - gate_id: /learning-castle/0029
    name: civilian_gate
    open_if: actor IN [parent, family, parent_or_family]
    permitted_destinations: [/learning-castle/0005]
    edge_type: gate_road
    size: 10

  - gate_id: /learning-castle/0031
    name: service_gate
    open_if: intent = tuition_service
    permitted_destinations: [relevant_service_owner]
    edge_type: service_road
    preserve: subject_knowledge_owner

  - gate_id: subject_gate
    open_if: domain_owner_resolved
    required_keys: [owner_resolved]
    permitted_destinations: [relevant_fort]
    edge_type: gate_road
    size: 5

  - gate_id: transfer_gate
    open_if: familiar_performance_secure AND transfer_not_secure
    permitted_destinations: [proving_ground]
    edge_type: gate_road
    return_target: owner

  - gate_id: examination_gate
    open_if: subject_capability_secure AND constrained_deployment_weak
    required_keys: [bridge_justified]
    permitted_destinations: [/learning-castle/0010]
    edge_type: bridge
    return_target: owner
    size: 3

  - gate_id: /learning-castle/0020
    name: open_gate
    open_if: capability_portable
    required_keys: [transfer_secure, independence_secure]
    permitted_destinations: [world_return]
    edge_type: return_road
    size: 4

  - gate_id: bridge_gate
    open_if: science_concept = secure AND language_precision = bottleneck
    required_keys: [bridge_justified]
    permitted_destinations: [/learning-castle/0007]
    edge_type: bridge
    return_target: owner
    size: 2
