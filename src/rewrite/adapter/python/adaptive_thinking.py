# template:note No statement passes 79 columns or spans lines, save those with a last
# template:note comma, so a formatter leaves the file alone at any usual width.
# template:if !inline
"""Adapts a finished Claude request to the model that it goes to.

Newer models take adaptive thinking in place of a token budget, and reject
sampling values. Requests for other models pass through unchanged.
"""

# template:end
# template:header
# template:if before-pep-695
# template:line # ruff: noqa: UP047, RUF100
# template:end
# template:if inline
# Adapts a finished Claude request to the model that it goes to.
# template:else
# template:if any-is-banned
# template:line # mypy: disable-error-code="explicit-any"
# template:end

# template:if future
# template:line from __future__ import annotations

# template:end
# template:if sdk converse invoke-model litellm langchain strands pydantic-ai
import functools
# template:end
# template:if async
import inspect
# template:end
# template:if json invoke-model
import json
# template:end
import re
# template:if sdk strands
# template:if !new-sdk
import sys
# template:end
# template:end
# template:if sdk converse invoke-model litellm langchain strands pydantic-ai
from collections.abc import Callable, Mapping
# template:else
# template:line from collections.abc import Mapping
# template:end
from typing import Any, TypeVar, cast

# template:end
# template:if sdk converse invoke-model litellm langchain strands pydantic-ai
_Send = TypeVar("_Send", bound=Callable[..., Any])
# template:end
# template:if body
_Body = TypeVar("_Body")
# template:end

# Claude versions are numbers here: 4.6 is 406.
# template:set adaptiveSince
_ADAPTIVE_SINCE = 406
# template:set samplingRejectedSince
_NO_SAMPLING_SINCE = 407
# The last version of each family that can turn thinking off.
_LAST_TO_DISABLE = {
    # template:each lastToDisable
    "opus": 500,
}
# template:if !fixed-effort
# The largest budget of each effort level. A larger one is "high".
# template:set _ lowLimit _ mediumLimit
_LARGEST_BUDGETS = {"low": 2048, "medium": 9999}
# template:end
# template:if aliases
_ALIASES = {
    # template:each aliases
    "my-deployment": "claude-opus-4-7",
}
# template:end
# template:if sdk


def adapted(method: _Send) -> _Send:
    """Wrap a method of the Anthropic SDK, such as `messages.create`."""

    def adapt(request: dict[str, Any], *_: object) -> None:
        _adapt_arguments(request.get("model"), request)
        # template:if batches
        _adapt_batch(request)
        # template:end

    return _wrap(method, adapt)
# template:end
# template:if body


def adapt_body(body: _Body, model: object = None) -> _Body:
    """Adapt a Messages body. Give the model if the body does not name it."""
    # template:if json
    if isinstance(body, (str, bytes)):
        return cast("_Body", _adapt_json(model, body))
    # template:end
    request = _copy_of(body)
    _adapt_message(request.get("model", model), request)
    return body if request == _copy_of(body) else cast("_Body", request)
# template:end
# template:if converse


def adapted_converse(method: _Send) -> _Send:
    """Wrap Bedrock's `converse` or `converse_stream`."""

    def adapt(request: dict[str, Any], *_: object) -> None:
        fields = _copy_of(request.get("additionalModelRequestFields"))
        config = _copy_of(request.get("inferenceConfig"))
        _adapt_message(request.get("modelId"), fields, config)
        _put(request, "additionalModelRequestFields", fields)
        _put(request, "inferenceConfig", config)

    return _wrap(method, adapt)
# template:end
# template:if invoke-model


def adapted_invoke_model(method: _Send) -> _Send:
    """Wrap Bedrock's `invoke_model`, or its streaming twin."""

    def adapt(request: dict[str, Any], *_: object) -> None:
        if "body" in request:
            model = request.get("modelId")
            request["body"] = _adapt_json(model, request["body"])

    return _wrap(method, adapt)
# template:end
# template:if litellm


def adapted_litellm(function: _Send) -> _Send:
    """Wrap a completion function of LiteLLM."""
    # template:if router deployments
    router = getattr(function, "__self__", None)
    if hasattr(router, "get_model_list"):
        _adapt_deployments(router)
        return function
    # template:end

    def adapt(request: dict[str, Any], *args: object) -> None:
        _adapt_completion(args[0] if args else request.get("model"), request)

    return _wrap(function, adapt)


def _adapt_completion(model: object, request: dict[str, Any]) -> None:
    budget = _copy_of(request.get("thinking")).get("budget_tokens")
    effort = _adapt_thinking(model, request)
    if not effort:
        return
    level = request.pop("reasoning_effort", None)
    is_own = level in ("low", "medium", "high")
    _add_effort(request, level if is_own else effort)

    route = request.get("custom_llm_provider") or str(model).lower()
    on_cloud = re.match(r"bedrock|vertex|([\w-]+\.)?anthropic\.", route)
    if not on_cloud and not route.startswith(("anthropic", "claude")):
        return
    # LiteLLM refuses `thinking` for a model that is newer than itself.
    allowed = request.get("allowed_openai_params") or []
    request["allowed_openai_params"] = [*allowed, "thinking"]
    # It makes room for a budget, and forces no tool beside one.
    limit = request.get("max_tokens") or request.get("max_completion_tokens")
    if budget and not limit:
        request["max_tokens"] = budget + 4096
    if on_cloud and request.get("response_format"):
        request["tool_choice"] = request.get("tool_choice") or "auto"
# template:end
# template:if langchain


def adapted_langchain(factory: _Send) -> _Send:
    """Wrap the class of a LangChain chat model, or `init_chat_model`."""

    def adapt(options: dict[str, Any], *args: object) -> None:
        names = [options.get(key) for key in ("model_name", "model_id")]
        model = args[0] if args else options.get("model")
        model = model or names[0] or names[1]
        key = "additional_model_request_fields"
        key = key if options.get(key) else "model_kwargs"
        fields = _copy_of(options.get(key))
        # template:if old-langchain
        known = getattr(factory, "model_fields", {})
        if "thinking" in known and not {"effort", "output_config"} & {*known}:
            # This ChatAnthropic knows only budgets, and picks its tools and
            # chunks by them. `extra_body` replaces what it sends.
            given = {**fields, **options}
            keys = [k for k in ("thinking", "output_config") if given.get(k)]
            before = {k: given[k] for k in keys}
            before.update(_copy_of(fields.get("extra_body")))
            sent = dict(before)
            _adapt_message(model, sent, fields, options)
            if sent != before:
                fields["extra_body"] = sent
            _put(options, key, fields)
            return
        # template:end
        effort = _adapt_thinking(model, options, fields)

        own = {**fields, **options}
        config = _copy_of(own.get("output_config"))
        level = own.get("effort") or own.get("reasoning_effort")
        if effort and not level and not config.get("effort"):
            # Only ChatAnthropic has an option for the effort.
            route = options.get("model_provider") or str(model).lower()
            on_cloud = re.search(r"^bedrock|vertex|anthropic[._]", route)
            if options.get("thinking") and not on_cloud:
                options["effort"] = effort
            else:
                _add_effort(fields, effort)
        _put(options, key, fields)

    return _wrap(factory, adapt)
# template:end
# template:if strands


def adapted_strands(model_class: _Send) -> _Send:
    """Wrap Strands' `BedrockModel` or `AnthropicModel`."""

    def adapt(config: dict[str, Any], *_: object) -> None:
        model = config.get("model_id")
        params = _copy_of(config.get("params"))
        fields = _copy_of(config.get("additional_request_fields"))
        _adapt_arguments(model, params)
        _adapt_message(model, fields, config)
        _put(config, "params", params)
        _put(config, "additional_request_fields", fields)

    return _wrap(model_class, adapt)
# template:end
# template:if pydantic-ai


def adapted_pydantic_ai(function: _Send) -> _Send:
    """Wrap Pydantic AI's `Agent`, a model's class, or an agent's `run`."""
    agent = getattr(function, "__self__", None)

    def adapt(options: dict[str, Any], *args: object) -> None:
        # The first argument of `run` is the prompt.
        model = agent.model if agent else next(iter(args), None)
        model = options.get("model") or options.get("model_name") or model
        model = getattr(model, "model_name", model)

        key = "settings" if "settings" in options else "model_settings"
        settings = _copy_of(options.get(key))
        on_bedrock = "bedrock_additional_model_requests_fields"
        fields = _copy_of(settings.get(on_bedrock))
        _adapt_message(model, fields, settings)
        _put(settings, on_bedrock, fields)

        own = {"thinking": settings.get("anthropic_thinking")}
        effort = _adapt_thinking(model, own, settings)
        if own["thinking"]:
            settings["anthropic_thinking"] = own["thinking"]
        if effort and not settings.get("anthropic_effort"):
            settings["anthropic_effort"] = effort
        _put(options, key, settings)

    return _wrap(function, adapt)
# template:end


def _version_of(name: str) -> int:
    """Read the version in a Claude id. Any other id has version 0."""
    match = re.search(r"claude-(?:[a-z]+-)?(1?\d)(?:[-.](\d\d?))?\b", name)
    if match:
        return int(match[1]) * 100 + int(match[2] or 0)
    is_newest = re.search(r"claude-([a-z]+-latest|mythos-preview)", name)
    return 9999 if is_newest else 0


def _adapt_thinking(model: object, *parts: dict[str, Any]) -> str:
    """Change the parts of a request. Return the effort to add, if any."""
    name = model.lower() if isinstance(model, str) else ""
    # template:if aliases
    name = _ALIASES.get(name, name)
    # template:end
    version = _version_of(name)
    if version < _ADAPTIVE_SINCE:
        return ""

    # template:if converse langchain strands pydantic-ai
    for part in parts:
        setting = _copy_of(part.get("reasoning_config"))
        if setting.get("type") in ("enabled", "disabled"):
            part["thinking"] = part.pop("reasoning_config")
    # template:end
    holder = next((part for part in parts if part.get("thinking")), {})
    thinking = _copy_of(holder.get("thinking"))
    budget = thinking.pop("budget_tokens", None)
    has_budget = thinking.get("type") == "enabled" and budget != 0
    if has_budget or version >= _NO_SAMPLING_SINCE:
        for part in parts:
            # template:if !converse
            # template:line for key in ("temperature", "top_p", "top_k"):
            # template:else
            for key in ("temperature", "top_p", "top_k", "topP"):
                # template:end
                part.pop(key, None)

    if has_budget:
        # template:if display
        thinking["display"] = thinking.get("display") or "summarized"
        # template:end
        holder["thinking"] = {**thinking, "type": "adaptive"}
        # template:if fixed-effort
        # template:set effort
        # template:line return "high"
        # template:else
        return _effort_for(budget)
        # template:end
    if thinking.get("type") not in ("enabled", "disabled"):
        return ""
    lasts = _LAST_TO_DISABLE.items()
    if any(family in name and version <= last for family, last in lasts):
        holder["thinking"] = {"type": "disabled"}
        return ""
    holder["thinking"] = {"type": "adaptive"}
    return "low"
# template:if !fixed-effort


def _effort_for(budget: object) -> str:
    # template:if max
    # template:set maxFrom
    if isinstance(budget, (int, float)) and budget >= 64000:
        return "max"
    # template:end
    for effort, largest in _LARGEST_BUDGETS.items():
        if isinstance(budget, (int, float)) and budget <= largest:
            return effort
    return "high"
# template:end


def _add_effort(request: dict[str, Any], effort: str) -> None:
    config = _copy_of(request.get("output_config"))
    config["effort"] = config.get("effort") or effort
    request["output_config"] = config
# template:if body converse invoke-model strands pydantic-ai batches old-langchain


def _adapt_message(model: object, *parts: dict[str, Any]) -> None:
    effort = _adapt_thinking(model, *parts)
    if effort:
        _add_effort(parts[0], effort)
# template:end
# template:if sdk strands


def _adapt_arguments(model: object, request: dict[str, Any]) -> None:
    extra = _copy_of(request.get("extra_body"))
    effort = _adapt_thinking(extra.get("model", model), extra, request)
    if effort:
        # template:if new-sdk
        # template:line # A key of `extra_body` replaces the keyword.
        # template:line in_extra = "output_config" in extra
        # template:else
        # An old SDK has no such keyword, and `extra_body` replaces a key.
        types = sys.modules.get("anthropic.types")
        is_keyword = hasattr(types, "OutputConfigParam")
        is_keyword = is_keyword or "output_config" in request
        in_extra = "output_config" in extra or not is_keyword
        # template:end
        _add_effort(extra if in_extra else request, effort)
    _put(request, "extra_body", extra)
# template:end
# template:if batches


def _adapt_batch(batch: dict[str, Any]) -> None:
    if "requests" not in batch:
        return
    batch["requests"] = [_copy_of(request) for request in batch["requests"]]
    for request in batch["requests"]:
        params = _copy_of(request.get("params"))
        _adapt_message(params.get("model"), params)
        _put(request, "params", params)
# template:end
# template:if json invoke-model


def _adapt_json(model: object, text: object) -> object:
    if not isinstance(text, (str, bytes)):
        return text
    try:
        before = _copy_of(json.loads(text))
    except ValueError:
        return text
    body = dict(before)
    _adapt_message(body.get("model", model), body)
    if body == before:
        return text
    result = json.dumps(body)
    return result if isinstance(text, str) else result.encode()
# template:end
# template:if router deployments


def _adapt_deployments(router: object) -> None:
    """Adapt each attempt of a Router, once it has picked the deployment."""
    # No public hook runs at that point for calls that are not async.
    name = "_update_kwargs_with_deployment"
    update = getattr(router, name, None)
    if update is None or name in vars(router):
        return

    def adapt(deployment: object, kwargs: object, **more: object) -> None:
        update(deployment, kwargs, **more)
        # A call that is named, such as `generic_api_call`, is no completion.
        if more.get("function_name") or not isinstance(kwargs, dict):
            return
        params = _copy_of(_copy_of(deployment).get("litellm_params"))
        before = {**params, **kwargs}
        after = dict(before)
        _adapt_completion(params.get("model"), after)
        for key in before.keys() - after.keys():
            kwargs.pop(key, None)
            if key in params:
                dropped = after.get("additional_drop_params") or []
                after["additional_drop_params"] = [*dropped, key]
        changed = [key for key in after if after[key] is not before.get(key)]
        kwargs.update({key: after[key] for key in changed})

    setattr(router, name, adapt)
# template:end


def _copy_of(value: object) -> dict[str, Any]:
    """Copy a mapping. Anything else, such as `NOT_GIVEN`, counts as empty."""
    # template:if sdk strands
    dump = getattr(value, "model_dump", None)
    value = dump(exclude_none=True) if dump else value
    # template:end
    return dict(value) if isinstance(value, Mapping) else {}
# template:if sdk converse langchain strands pydantic-ai


def _put(request: dict[str, Any], key: str, part: dict[str, Any]) -> None:
    if part != _copy_of(request.get(key)):
        request[key] = part
# template:end
# template:if sdk converse invoke-model litellm langchain strands pydantic-ai


def _wrap(send: _Send, adapt: Callable[..., None]) -> _Send:
    @functools.wraps(send, updated=())
    def call(*args: object, **kwargs: object) -> object:
        adapt(kwargs, *args)
        return send(*args, **kwargs)

    # template:if async
    # Code that is handed the function may ask whether it must await it.
    @functools.wraps(send, updated=())
    async def call_async(*args: object, **kwargs: object) -> object:
        adapt(kwargs, *args)
        return await send(*args, **kwargs)

    if inspect.iscoroutinefunction(send):
        return cast("_Send", call_async)
    # template:end
    return cast("_Send", call)
# template:end
# template:if inline

# template:end
