# frozen_string_literal: true

# template:header

# template:if sdk converse invoke-model
require "delegate"
# template:end
require "json"

# Newer Claude models take adaptive thinking and an effort in place of a token budget, and reject
# sampling values. This gives back a copy of a request in the form that its model takes. Requests
# to older models and to other vendors' pass as they are.
module AdaptiveThinking
  # template:set adaptiveSince
  ADAPTIVE_SINCE = 406
  # template:set samplingRejectedSince
  SAMPLING_REJECTED_SINCE = 407
  LAST_TO_DISABLE = {
    # template:each lastToDisable
    "opus" => 500,
  }.freeze
  # template:if aliases
  ALIASES = {
    # template:each aliases
    "prod-reasoner" => "claude-opus-5-5",
  }.freeze
  # template:end

  # template:if sdk converse invoke-model
  # A client whose requests are adapted.
  class Client < SimpleDelegator
    # template:if sdk
    %i[create parse stream stream_raw count_tokens].each do |name|
      define_method(name) do |params, &block|
        __getobj__.public_send(name, **AdaptiveThinking.adapt(params.to_h), &block)
      end
    end
    # template:end
    # template:if converse

    %i[converse converse_stream].each do |name|
      define_method(name) do |params, *options, &block|
        __getobj__.public_send(name, AdaptiveThinking.adapt_converse(params), *options, &block)
      end
    end
    # template:end
    # template:if invoke-model

    %i[invoke_model invoke_model_with_response_stream].each do |name|
      define_method(name) do |params, *options, &block|
        body = params[:body]
        params = params.merge(body: AdaptiveThinking.adapt(body, params[:model_id])) if body.is_a?(String)
        __getobj__.public_send(name, params, *options, &block)
      end
    end
    # template:end
  end

  # template:end
  class << self
    # template:if sdk converse invoke-model
    def adapted(client)
      Client.new(client)
    end

    # template:end
    # Adapts a hash, JSON text, or an object that is about to become JSON.
    # The model is for a request that does not name its own.
    def adapt(request, model = nil)
      fields = request.is_a?(Hash) ? request : parse(request)
      changes = changes_to(fields.transform_keys(&:to_sym), model)
      return request if changes.empty?

      adapted = changed(fields, changes)
      request.is_a?(String) ? JSON.generate(adapted) : adapted
    end

    # template:if converse
    def adapt_converse(params)
      fields = converse_fields(params)
      changes = changes_to(fields, params[:model_id])
      return params if changes.empty?

      config = changed(params[:inference_config].to_h, changes.slice(:temperature, :top_p))
      parts = { additional_model_request_fields: parse(changed(fields, changes)), inference_config: config }
      changed(params, parts.transform_values { |part| part unless part.empty? })
    end

    # template:end
    private

    # template:if converse
    def converse_fields(params)
      fields = parse(params[:additional_model_request_fields]).transform_keys(&:to_sym)
      { thinking: fields.delete(:reasoning_config) }.merge(fields).compact
    end

    # template:end
    def changed(fields, changes)
      added = fields.keys.any?(String) ? changes.compact.transform_keys(&:to_s) : changes.compact
      fields.reject { |key, _| changes.key?(key.to_sym) }.merge(added)
    end

    # The keys of a request that must change for its model, with nil for those that must go.
    def changes_to(request, model)
      # template:if batches
      return { requests: adapt_batch(request[:requests]) } if request[:requests]

      # template:end
      id = (request[:model] || model).to_s.downcase
      # template:if aliases
      id = ALIASES.fetch(id, id)
      # template:end
      version = version_of(id)
      return {} if version < ADAPTIVE_SINCE

      thinking = parse(request[:thinking])
      changes = thinking_changes(thinking, request[:output_config], id)
      return changes unless budget_of(thinking).positive? || version >= SAMPLING_REJECTED_SINCE

      changes.merge(temperature: nil, top_p: nil, top_k: nil)
    end

    # template:if batches
    def adapt_batch(items)
      items.map { |item| item.to_h.to_h { |key, value| [key, key.to_sym == :params ? adapt(value.to_h) : value] } }
    end

    # template:end
    def thinking_changes(thinking, config, id)
      if budget_of(thinking).positive?
        others = thinking.compact.transform_keys { |key| key.delete_suffix("_").to_sym }
        others.delete(:budget_tokens)
        # template:if display
        others[:display] ||= "summarized"
        # template:end
        # template:if fixed-effort
        # template:set effort
        # template:line adaptive(others, config, "high")
        # template:else
        adaptive(others, config, effort_for(budget_of(thinking)))
        # template:end
      elsif %w[enabled disabled].include?(thinking["type"])
        can_disable?(id) ? { thinking: { type: "disabled" } } : adaptive({}, config, "low")
      else
        {}
      end
    end

    def adaptive(thinking, config, effort)
      own = config.to_h.transform_keys(&:to_sym).compact
      { thinking: thinking.merge(type: "adaptive"), output_config: { effort: effort }.merge(own) }
    end

    def budget_of(thinking)
      thinking.fetch("type", "enabled") == "enabled" ? thinking["budget_tokens"].to_i : 0
    end

    # template:if !fixed-effort
    def effort_for(budget)
      # template:set _ lowLimit
      return "low" if budget <= 2048

      # template:set mediumLimit
      budget <= 9999 ? "medium" : "high"
    end

    # template:end
    def can_disable?(id)
      LAST_TO_DISABLE.any? { |family, last| id.include?(family) && version_of(id) <= last }
    end

    # Reads an id in any platform's spelling: 4.6 is 406, and what is not Claude is 0.
    def version_of(id)
      match = id.match(/claude-(?:[a-z]+-)?(1?\d)(?:[-.](\d\d?))?\b/)
      return (match[1].to_i * 100) + match[2].to_i if match

      id.match?(/claude-([a-z]+-latest|mythos-preview)/) ? 9999 : 0
    end

    # The value as the API reads it, or an empty hash if that is no JSON object.
    def parse(value)
      parsed = JSON.parse(value.is_a?(String) ? value : value.to_json)
      parsed.is_a?(Hash) ? parsed : {}
    rescue JSON::ParserError
      {}
    end
  end
end
