// template:if shared
// Package adaptivethinking fits a Claude request to the model that it goes to.
// template:end
package adaptivethinking

// template:header
//
// Newer Claude models take adaptive thinking and an effort in place of a token budget, and
// reject sampling values. This code gives back a copy of a request in the form that its model
// takes. Requests to older models and to other vendors' pass as they are.

import (
	"encoding/json"
	// template:if sdk
	"reflect"
	// template:end
	"regexp"
	"strconv"
	"strings"

	// template:if sdk
	"github.com/anthropics/anthropic-sdk-go/packages/param"
	// template:end
	// template:if converse converse-stream invoke-model invoke-model-stream
	"github.com/aws/aws-sdk-go-v2/service/bedrockruntime"
	// template:end
	// template:if converse converse-stream
	"github.com/aws/aws-sdk-go-v2/service/bedrockruntime/document"
	"github.com/aws/aws-sdk-go-v2/service/bedrockruntime/types"
	// template:end
)

// template:if sdk
// adaptParams adapts the parameters of a call of the Anthropic SDK. It sets extra fields,
// which take the place of the typed ones and need no newer SDK.
func adaptParams[P param.ParamStruct, Pointer interface {
	*P
	ExtraFields() map[string]any
	SetExtraFields(map[string]any)
}](params P) P {
	body, _ := json.Marshal(params) // The SDK reports what cannot be marshaled.
	changes := adaptiveChanges(body, "")
	if _, isRaw := params.Overrides(); isRaw || len(changes) == 0 {
		return params
	}
	if changes["thinking"] != nil {
		// The SDK would warn about the budget in the typed field.
		thinking := reflect.ValueOf(&params).Elem().FieldByName("Thinking")
		thinking.Set(reflect.Zero(thinking.Type()))
	}
	extra := map[string]any{}
	for key, value := range Pointer(&params).ExtraFields() {
		extra[key] = value
	}
	for key, value := range changes {
		if value == nil {
			value = param.Omit
		}
		extra[key] = value
	}
	Pointer(&params).SetExtraFields(extra)
	return params
}

// template:end
// template:if body
// adaptRequest adapts a struct or a map that is about to be marshaled as JSON.
func adaptRequest(request any) any {
	body, _ := json.Marshal(request) // The caller reports what cannot be marshaled.
	if changes := adaptiveChanges(body, ""); len(changes) > 0 {
		return json.RawMessage(withAdaptiveChanges(body, changes))
	}
	return request
}

// template:end
// template:if map
// adaptMap adapts a request for code that takes a map.
func adaptMap(request map[string]any) map[string]any {
	body, _ := json.Marshal(request) // The caller reports what cannot be marshaled.
	changes := adaptiveChanges(body, "")
	if len(changes) == 0 {
		return request
	}
	adapted := map[string]any{}
	for key, value := range request {
		adapted[key] = value
	}
	for key, value := range changes {
		adapted[key] = value
		if value == nil {
			delete(adapted, key)
		}
	}
	return adapted
}

// template:end
// template:if body-for
// adaptRequestFor adapts a struct or a map that is about to be marshaled as JSON,
// and whose model is in the URL.
func adaptRequestFor[Model ~string](request any, model Model) any {
	body, _ := json.Marshal(request) // The caller reports what cannot be marshaled.
	if changes := adaptiveChanges(body, string(model)); len(changes) > 0 {
		return json.RawMessage(withAdaptiveChanges(body, changes))
	}
	return request
}

// template:end
// template:if invoke-model
// adaptInvokeModel adapts the input of Bedrock's InvokeModel.
func adaptInvokeModel(input *bedrockruntime.InvokeModelInput) *bedrockruntime.InvokeModelInput {
	if input == nil || input.ModelId == nil {
		return input
	}
	adapted := *input
	adapted.Body = withAdaptiveChanges(input.Body, adaptiveChanges(input.Body, *input.ModelId))
	return &adapted
}

// template:end
// template:if invoke-model-stream
// adaptInvokeModelStream adapts the input of Bedrock's InvokeModelWithResponseStream.
func adaptInvokeModelStream(
	input *bedrockruntime.InvokeModelWithResponseStreamInput,
) *bedrockruntime.InvokeModelWithResponseStreamInput {
	if input == nil || input.ModelId == nil {
		return input
	}
	adapted := *input
	adapted.Body = withAdaptiveChanges(input.Body, adaptiveChanges(input.Body, *input.ModelId))
	return &adapted
}

// template:end
// template:if converse
// adaptConverse adapts the input of Bedrock's Converse.
func adaptConverse(input *bedrockruntime.ConverseInput) *bedrockruntime.ConverseInput {
	if input == nil || input.ModelId == nil {
		return input
	}
	adapted := *input
	adapted.AdditionalModelRequestFields, adapted.InferenceConfig = adaptiveConverseFields(
		*input.ModelId, input.AdditionalModelRequestFields, input.InferenceConfig,
	)
	return &adapted
}

// template:end
// template:if converse-stream
// adaptConverseStream adapts the input of Bedrock's ConverseStream.
func adaptConverseStream(input *bedrockruntime.ConverseStreamInput) *bedrockruntime.ConverseStreamInput {
	if input == nil || input.ModelId == nil {
		return input
	}
	adapted := *input
	adapted.AdditionalModelRequestFields, adapted.InferenceConfig = adaptiveConverseFields(
		*input.ModelId, input.AdditionalModelRequestFields, input.InferenceConfig,
	)
	return &adapted
}

// template:end
// template:if converse converse-stream
func adaptiveConverseFields(
	model string, additional document.Interface, config *types.InferenceConfiguration,
) (document.Interface, *types.InferenceConfiguration) {
	body := []byte("{}")
	if additional != nil {
		body, _ = additional.MarshalSmithyDocument() // The client reports what cannot be marshaled.
	}
	changes := adaptiveChanges(body, model)
	if _, dropsSampling := changes["temperature"]; dropsSampling && config != nil {
		adapted := *config
		adapted.Temperature, adapted.TopP = nil, nil
		config = &adapted
	}
	var fields map[string]any
	if additional != nil && len(changes) > 0 && json.Unmarshal(withAdaptiveChanges(body, changes), &fields) == nil {
		additional = document.NewLazyDocument(fields)
	}
	return additional, config
}

// template:end
// template:if body body-for invoke-model invoke-model-stream converse converse-stream batches
// withAdaptiveChanges copies the other values as they are, so a schema keeps its order.
func withAdaptiveChanges(body []byte, changes map[string]any) []byte {
	var fields map[string]json.RawMessage
	if len(changes) == 0 || json.Unmarshal(body, &fields) != nil || fields == nil {
		return body
	}
	for key, value := range changes {
		if value == nil {
			delete(fields, key)
		} else {
			fields[key], _ = json.Marshal(value) // It was JSON a moment ago.
		}
	}
	adapted, _ := json.Marshal(fields)
	return adapted
}

// template:end
// adaptiveChanges gives the keys of a JSON request that must change for its model, with nil for
// those that must go. The model is for a request that does not name its own.
func adaptiveChanges(body []byte, model string) map[string]any {
	var request struct {
		Model        string                     `json:"model"`
		Thinking     map[string]any             `json:"thinking"`
		OutputConfig map[string]json.RawMessage `json:"output_config"`
		// template:if converse converse-stream

		ReasoningConfig map[string]any `json:"reasoning_config"`
		// template:end
		// template:if batches

		Requests []map[string]json.RawMessage `json:"requests"`
		// template:end
	}
	if json.Unmarshal(body, &request) != nil {
		return nil
	}
	// template:if batches
	if len(request.Requests) > 0 {
		for _, item := range request.Requests {
			if params, ok := item["params"]; ok {
				item["params"] = withAdaptiveChanges(params, adaptiveChanges(params, ""))
			}
		}
		return map[string]any{"requests": request.Requests}
	}
	// template:end
	if request.Model != "" {
		model = request.Model
	}
	model = strings.ToLower(model)
	// template:if aliases
	for _, alias := range claudeAliases {
		if model == alias[0] {
			model = alias[1]
			break
		}
	}
	// template:end
	version := claudeVersion(model)
	if version < adaptiveThinkingSince {
		return nil
	}

	changes := map[string]any{}
	// template:if converse converse-stream
	if request.Thinking == nil && request.ReasoningConfig != nil {
		request.Thinking = request.ReasoningConfig
		changes["thinking"], changes["reasoning_config"] = request.Thinking, nil
	}
	// template:end
	think := func(thinking map[string]any, effort string) {
		config := map[string]any{"effort": effort}
		for key, value := range request.OutputConfig {
			if string(value) != "null" {
				config[key] = value
			}
		}
		changes["thinking"], changes["output_config"] = thinking, config
	}
	kind := request.Thinking["type"]
	budget, _ := request.Thinking["budget_tokens"].(float64)
	hasBudget := kind == "enabled" && budget > 0
	switch {
	case hasBudget:
		thinking := request.Thinking
		thinking["type"] = "adaptive"
		delete(thinking, "budget_tokens")
		// template:if display
		if thinking["display"] == nil {
			thinking["display"] = "summarized"
		}
		// template:end
		// template:if fixed-effort
		// template:set effort
		// template:line think(thinking, "high")
		// template:else
		think(thinking, effortForThinkingBudget(budget))
		// template:end
	case kind == "enabled" || kind == "disabled":
		if canDisableThinking(model, version) {
			changes["thinking"] = map[string]any{"type": "disabled"}
		} else {
			think(map[string]any{"type": "adaptive"}, "low")
		}
	}
	if hasBudget || version >= samplingRejectedSince {
		changes["temperature"], changes["top_p"], changes["top_k"] = nil, nil, nil
	}
	return changes
}

// template:if !fixed-effort
func effortForThinkingBudget(budget float64) string {
	switch {
	// template:set lowLimit
	case budget <= 2048:
		return "low"
	// template:set mediumLimit
	case budget <= 9999:
		return "medium"
	default:
		return "high"
	}
}

// template:end
func canDisableThinking(model string, version int) bool {
	for family, last := range lastToDisableThinking {
		if strings.Contains(model, family) {
			return version <= last
		}
	}
	return false
}

// claudeVersion reads an id in any platform's spelling: 4.6 is 406, and what is not Claude is 0.
func claudeVersion(model string) int {
	if match := numberedClaudeID.FindStringSubmatch(model); match != nil {
		major, _ := strconv.Atoi(match[1])
		minor, _ := strconv.Atoi(match[2]) // 0 if there is none.
		return major*100 + minor
	}
	if newestClaudeID.MatchString(model) {
		return 9999
	}
	return 0
}

const (
	// template:set adaptiveSince
	adaptiveThinkingSince = 406
	// template:set samplingRejectedSince
	samplingRejectedSince = 407
)

var (
	numberedClaudeID = regexp.MustCompile(`claude-(?:[a-z]+-)?(1?\d)(?:[-.](\d\d?))?\b`)
	newestClaudeID   = regexp.MustCompile(`claude-([a-z]+-latest|mythos-preview)`)
)

var lastToDisableThinking = map[string]int{
	// template:each lastToDisable
	"opus": 500,
}

// template:if aliases
// claudeAliases pairs an id with the one to read in its place.
var claudeAliases = [][2]string{
	// template:each aliases
	{"prod-reasoner", "claude-opus-5-5"},
}

// template:end
