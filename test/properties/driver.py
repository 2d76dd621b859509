"""Runs one generated project for each line of input, against an SDK that only records."""

import importlib
import json
import os
import sys
from types import ModuleType, SimpleNamespace

sys.dont_write_bytecode = True
state = SimpleNamespace()


class APIError(Exception):
    pass


def answer(request):
    request = json.loads(json.dumps({k: v for k, v in request.items() if v is not None}))
    state.sent.append(request)
    state.requests += 1
    if state.job["failFirst"] and state.requests == 1:
        raise APIError()
    default = "adaptive" if request.get("model") in state.job["alwaysThinking"] else None
    kind = request.get("thinking", {}).get("type", default)
    thinks = kind == "enabled" or (kind == "adaptive" and state.calls % 3 == 0)
    thought = {"type": "thinking", "thinking": "hm"}
    return [thought] * thinks + [{"type": "text", "text": "ok"}]


def create(extra_body=None, **request):
    blocks = answer({**request, **(extra_body or {})})
    return SimpleNamespace(content=[SimpleNamespace(**block) for block in blocks])


def post(url, json):
    if "anthropic.com" not in url:
        state.sent.append(dict(json))
    reply = {"content": answer(json)} if "anthropic.com" in url else {}
    return SimpleNamespace(json=lambda: reply)


def provide(name, **members):
    sys.modules[name] = ModuleType(name)
    vars(sys.modules[name]).update(members)


messages = SimpleNamespace(create=create, stream=create)
client = SimpleNamespace(messages=messages, beta=SimpleNamespace(messages=messages))
provide("anthropic", Anthropic=lambda: client, APIError=APIError, NOT_GIVEN=None, omit=None)
provide("anthropic.types", OutputConfigParam=dict)
provide("requests", post=post)


def call(ask, at, values):
    state.sent, state.requests, state.calls = [], 0, at
    os.environ.pop("MODEL", None)
    if values[0]:
        os.environ["MODEL"] = values[0]
    try:
        return {"sent": state.sent, "result": ask(*values), "error": None}
    except Exception as error:
        return {"sent": state.sent, "error": repr(error)}


def run(job):
    folder = job["folder"]
    os.chdir(folder)
    sys.path[0] = folder
    sys.path_importer_cache.clear()
    try:
        main = importlib.import_module(job["main"].removesuffix(".py").replace("/", "."))
        return [call(main.ask, at, values) for at, values in enumerate(job["inputs"])]
    except Exception as error:
        return repr(error)
    finally:
        for name, module in list(sys.modules.items()):
            if (vars(module).get("__file__") or "").startswith(folder):
                del sys.modules[name]


for line in sys.stdin.buffer:
    state.job = json.loads(line)
    print(json.dumps(run(state.job)), flush=True)
