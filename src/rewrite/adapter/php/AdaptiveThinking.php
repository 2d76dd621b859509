<?php

// template:header

/**
 * Newer Claude models take adaptive thinking and an effort in place of a token budget, and reject
 * sampling values. This gives back a copy of a request in the form that its model takes. Requests
 * to older models and to other vendors' pass as they are.
 */
final class AdaptiveThinking
{
    // template:set adaptiveSince
    private const ADAPTIVE_SINCE = 406;

    // template:set samplingRejectedSince
    private const SAMPLING_REJECTED_SINCE = 407;

    private const LAST_TO_DISABLE = [
        // template:each lastToDisable
        'opus' => 500,
    ];

    // template:if aliases
    private const ALIASES = [
        // template:each aliases
        'prod-reasoner' => 'claude-opus-5-5',
    ];

    // template:end
    // template:if sdk
    /** @var object */
    private $service;

    /**
     * Wraps a service of the Anthropic SDK, such as `$client->messages`.
     *
     * @template T of object
     *
     * @param  T  $service
     * @return T
     */
    public static function adapted(object $service): object
    {
        $wrapper = new self();
        $wrapper->service = $service;

        /** @var T */
        return $wrapper;
    }

    /** @param  array<mixed>  $arguments */
    public function __call(string $method, array $arguments): mixed
    {
        $named = [];
        foreach ($arguments as $key => $value) {
            $name = is_int($key) ? (new \ReflectionParameter([$this->service, $method], $key))->name : $key;
            $named[$name] = $value;
        }

        return $this->service->$method(...self::forSdk($named));
    }

    /**
     * @param  array<mixed>  $arguments
     * @return array<mixed>
     */
    private static function forSdk(array $arguments): array
    {
        // template:if batches
        if (is_array($arguments['requests'] ?? null)) {
            foreach ($arguments['requests'] as $index => $item) {
                $item = self::fields($item);
                $arguments['requests'][$index] = ['params' => self::forSdk(self::fields($item['params']))] + $item;
            }
        }
        // template:end
        $request = $arguments + ['output_config' => $arguments['outputConfig'] ?? null];
        $names = ['output_config' => 'outputConfig', 'top_p' => 'topP', 'top_k' => 'topK'];
        foreach (self::changes($request) as $key => $value) {
            unset($arguments[$key], $arguments[$names[$key] ?? $key]);
            if ($value !== null) {
                $arguments[$names[$key] ?? $key] = $value;
            }
        }

        return $arguments;
    }

    // template:end
    // template:if converse
    /**
     * Adapts the arguments of Bedrock's `converse` or `converseStream`.
     *
     * @param  array<mixed>  $input
     * @return array<mixed>
     */
    public static function adaptConverse(array $input): array
    {
        $fields = self::fields($input['additionalModelRequestFields'] ?? null);
        $fields['thinking'] ??= $fields['reasoning_config'] ?? null;
        $changes = self::changes($fields, $input['modelId'] ?? null);
        if ($changes !== [] && isset($input['additionalModelRequestFields'])) {
            $changes += ['thinking' => $fields['thinking'], 'reasoning_config' => null];
            $input['additionalModelRequestFields'] = self::changed($fields, $changes);
        }
        if (array_key_exists('temperature', $changes)) {
            unset($input['inferenceConfig']['temperature'], $input['inferenceConfig']['topP']);
        }
        foreach (['additionalModelRequestFields', 'inferenceConfig'] as $key) {
            if ($changes !== [] && empty($input[$key])) {
                unset($input[$key]);
            }
        }

        return $input;
    }

    // template:end
    // template:if invoke-model
    /**
     * Adapts the arguments of Bedrock's `invokeModel` or `invokeModelWithResponseStream`.
     *
     * @param  array<mixed>  $input
     * @return array<mixed>
     */
    public static function adaptInvokeModel(array $input): array
    {
        if (is_string($input['body'] ?? null)) {
            $input['body'] = self::adapt($input['body'], $input['modelId'] ?? null);
        }

        return $input;
    }

    // template:end
    // template:if body invoke-model
    /**
     * Adapts a body: an array, JSON text, or an object that is about to be encoded.
     *
     * @template T
     *
     * @param  T  $body
     * @param  mixed  $model  For a body that does not name its own.
     * @return (T is string ? string : (T is array ? array<mixed> : mixed))
     */
    public static function adapt($body, $model = null)
    {
        // Decoded as objects, since an empty one would otherwise come back as a list.
        $decoded = is_array($body) ? $body : json_decode(is_string($body) ? $body : (string) json_encode($body));
        $request = self::fields($decoded);
        $changes = self::changes($request, $model);
        // template:if batches
        if (is_array($request['requests'] ?? null)) {
            $changes['requests'] = array_map(
                fn ($item) => ['params' => self::adapt(self::fields($item)['params'] ?? null)] + self::fields($item),
                $request['requests']
            );
        }
        // template:end
        if ($changes === []) {
            return $body;
        }
        $adapted = self::changed($request, $changes);

        return is_string($body) ? (string) json_encode($adapted) : $adapted;
    }

    // template:end
    // template:if body invoke-model converse
    /**
     * @param  array<mixed>  $request
     * @param  array<string, mixed>  $changes
     * @return array<mixed>
     */
    private static function changed(array $request, array $changes): array
    {
        return array_diff_key($request, $changes) + array_filter($changes);
    }

    // template:end
    /**
     * The keys of a request that must change for its model, with null for those that must go.
     *
     * @param  array<mixed>  $request
     * @param  mixed  $model
     * @return array<string, mixed>
     */
    private static function changes(array $request, $model = null): array
    {
        $model = $request['model'] ?? $model;
        $id = $model instanceof \BackedEnum ? $model->value : $model;
        $id = is_string($id) ? strtolower($id) : '';
        // template:if aliases
        $id = self::ALIASES[$id] ?? $id;
        // template:end
        $version = self::version($id);
        if ($version < self::ADAPTIVE_SINCE) {
            return [];
        }

        $thinking = self::fields(json_decode((string) json_encode($request['thinking'] ?? null), true));
        $config = self::fields($request['output_config'] ?? null);
        $type = $thinking['type'] ?? null;
        $budget = $thinking['budget_tokens'] ?? $thinking['budgetTokens'] ?? 0;
        // template:if sdk
        $type ??= $budget > 0 ? 'enabled' : null;
        // template:end
        $hasBudget = $type === 'enabled' && $budget > 0;
        $changes = [];
        if ($hasBudget) {
            unset($thinking['budget_tokens'], $thinking['budgetTokens']);
            // template:if display
            $thinking['display'] ??= 'summarized';
            // template:end
            // template:if fixed-effort
            // template:set _ effort
            // template:line $config['effort'] ??= 'high';
            // template:else
            // template:set _ lowLimit _ mediumLimit
            $config['effort'] ??= $budget <= 2048 ? 'low' : ($budget <= 9999 ? 'medium' : 'high');
            // template:end
            $changes = ['thinking' => ['type' => 'adaptive'] + $thinking, 'output_config' => $config];
        } elseif ($type === 'enabled' || $type === 'disabled') {
            $config['effort'] ??= 'low';
            $changes = self::canDisable($id, $version)
                ? ['thinking' => ['type' => 'disabled']]
                : ['thinking' => ['type' => 'adaptive'], 'output_config' => $config];
        }
        if ($hasBudget || $version >= self::SAMPLING_REJECTED_SINCE) {
            $changes += ['temperature' => null, 'top_p' => null, 'top_k' => null];
        }

        return $changes;
    }

    /** Reads an id in any platform's spelling: 4.6 is 406, and what is not Claude is 0. */
    private static function version(string $id): int
    {
        if (preg_match('/claude-(?:[a-z]+-)?(1?\d)(?:[-.](\d\d?))?\b/', $id, $match)) {
            return (int) $match[1] * 100 + (int) ($match[2] ?? 0);
        }

        return preg_match('/claude-([a-z]+-latest|mythos-preview)/', $id) ? 9999 : 0;
    }

    private static function canDisable(string $id, int $version): bool
    {
        foreach (self::LAST_TO_DISABLE as $family => $last) {
            if (strpos($id, $family) !== false) {
                return $version <= $last;
            }
        }

        return false;
    }

    /**
     * @param  mixed  $value
     * @return array<mixed>
     */
    private static function fields($value): array
    {
        // template:if sdk
        if ($value instanceof \Anthropic\Core\Contracts\BaseModel) {
            return $value->toProperties();
        }
        // template:end
        $value = $value instanceof \JsonSerializable ? $value->jsonSerialize() : $value;

        return is_object($value) ? get_object_vars($value) : (is_array($value) ? $value : []);
    }
}
