<?php
// Evaluates an app's config files without booting it, and prints a NUL and then JSON:
// {config: {queue, database, horizon}, errors: {name: {file, line, message}}}.
// A value that came from env() is printed as ${NAME} or ${NAME:-default}. To find those, a file
// is evaluated once more for each variable that it asks for, with that variable changed.

final class ConfigImport
{
    // Digits, so that it survives a cast to int.
    const MARK = '73914';
    const WANTED = [
        'database' => ['default', 'connections', 'redis'],
        'horizon' => ['env', 'waits', 'environments'],
        'queue' => ['default', 'connections'],
    ];

    public static $asked = [];
    public static $changed = null;

    private $root;
    private $files = [];
    private $config = [];
    private $errors = [];
    private $finished = false;

    public function run(array $request)
    {
        register_shutdown_function([$this, 'answer']);
        $this->root = $request['root'];
        foreach ($request['variables'] as $name => $value) {
            putenv("$name=$value");
            $_ENV[$name] = $_SERVER[$name] = $value;
        }
        foreach (@scandir("$this->root/config") ?: [] as $entry) {
            if (substr($entry, -4) === '.php') {
                $this->files[substr($entry, 0, -4)] = "$this->root/config/$entry";
            }
        }
        unset($this->files['horizon']);
        $this->files += array_filter(['horizon' => $request['horizon'] ?? null]);
        $repository = $this->prepareHelpers();
        $askedBy = [];
        // All of them, in Laravel's order, since one file may ask config() for another's values.
        $names = array_unique(array_merge(array_keys($this->files), ['database', 'queue']));
        sort($names);
        foreach ($names as $name) {
            self::$asked = [];
            $values = $this->attempt($name);
            $askedBy[$name] = self::$asked;
            if ($values && $repository) {
                $repository->set($name, $values);
            }
            if ($values && isset(self::WANTED[$name])) {
                $this->config[$name] = self::wanted($name, $values);
            }
        }
        $this->finished = true;
        foreach ($this->config as $name => $values) {
            $this->trace($name, $values, $askedBy[$name]);
        }
    }

    // Runs at exit, so that it also reports an error that can't be caught.
    public function answer()
    {
        if (!$this->finished) {
            $error = error_get_last() ?: ['message' => 'a config file ended the script'];
            $this->errors += array_fill_keys(array_diff(array_keys(self::WANTED), array_keys($this->config)), $error);
        }
        while (ob_get_level() > 0) {
            ob_end_clean();
        }
        $errors = array_intersect_key($this->errors, self::WANTED);
        echo "\0", json_encode(['config' => $this->config, 'errors' => $errors], JSON_PARTIAL_OUTPUT_ON_ERROR);
    }

    // Config files call helpers such as storage_path(), which need an application object.
    private function prepareHelpers()
    {
        $loader = "$this->root/vendor/autoload.php";
        $loader = is_file($loader) ? $loader : stream_resolve_include_path('Illuminate/autoload.php');
        if ($loader) {
            require_once $loader;
        }
        if (!class_exists('Illuminate\Foundation\Application')) {
            return null;
        }
        $app = new Illuminate\Foundation\Application($this->root);
        $app->instance('env', env('APP_ENV', 'production'));
        $app->instance('config', $repository = new Illuminate\Config\Repository());
        Illuminate\Support\Facades\Facade::setFacadeApplication($app);
        return $repository;
    }

    private function attempt($name)
    {
        $file = $this->files[$name] ?? null;
        if (($file && !is_readable($file)) || !is_readable($this->root)) {
            $this->errors[$name] = ['file' => $file ?: $this->root, 'unreadable' => true];
            return null;
        }
        try {
            return $this->load($name);
        } catch (Throwable $e) {
            $place = ['file' => $e->getFile(), 'line' => $e->getLine()];
            foreach (array_merge([$place], $e->getTrace()) as $frame) {
                if (($frame['file'] ?? '') === realpath((string) $file)) {
                    $place = ['file' => $file, 'line' => $frame['line']];
                    break;
                }
            }
            $this->errors[$name] = $place + ['message' => $e->getMessage()];
            return null;
        }
    }

    // Since Laravel 11, an app's file is merged over the framework's.
    private function load($name)
    {
        $base = self::read("$this->root/vendor/laravel/framework/config/$name.php");
        $own = self::read($this->files[$name] ?? '');
        if (isset($base['connections'], $own['connections'])) {
            $own['connections'] += $base['connections'];
        }
        return $own + $base;
    }

    private static function read($file)
    {
        $values = is_file($file) ? require $file : [];
        return is_array($values) ? $values : [];
    }

    private static function wanted($name, array $values)
    {
        if ($name === 'horizon') {
            foreach ((array) ($values['environments'] ?? []) as $stage => $plan) {
                $values['environments'][$stage] = array_replace_recursive((array) ($values['defaults'] ?? []), (array) $plan);
            }
        }
        $values = array_intersect_key($values, array_flip(self::WANTED[$name]));
        array_walk_recursive($values, function (&$value) {
            $value = $value instanceof BackedEnum ? $value->value : $value;
            $value = is_object($value) && method_exists($value, '__toString') ? (string) $value : $value;
            $value = is_string($value) ? str_replace('${', '$${', $value) : (is_scalar($value) ? $value : null);
        });
        return $values;
    }

    private function trace($name, array $values, array $asked)
    {
        foreach ($asked as $variable => $value) {
            $set = getenv($variable) !== false;
            $plain = is_string($value) || is_int($value) || is_float($value);
            if (!$plain || !preg_match('/^\w+$/', $variable) || ($set ? getenv($variable) !== $value : strpbrk("$value", '{}'))) {
                continue;
            }
            self::$changed = $variable;
            try {
                $marked = self::wanted($name, $this->load($name));
            } catch (Throwable $e) {
                continue;
            }
            $reference = '${' . $variable . ($set ? '' : ":-$value") . '}';
            self::mark($this->config[$name], $values, $marked, "$value", $reference);
        }
    }

    // Where putting the real value in place of the mark gives the real result, it was only copied.
    private static function mark(&$result, $real, $marked, $value, $reference)
    {
        if (is_array($real) && is_array($marked)) {
            foreach (array_intersect_key($real, $marked) as $key => $item) {
                self::mark($result[$key], $item, $marked[$key], $value, $reference);
            }
        } elseif (is_scalar($real) && is_scalar($marked) && $real !== $marked
            && str_replace(self::MARK, $value, "$marked") === "$real") {
            $result = str_replace(self::MARK, $reference, "$marked");
        }
    }
}

// Laravel defines its own only where there is none.
function env($name, $default = null)
{
    if ($name === ConfigImport::$changed) {
        return ConfigImport::MARK;
    }
    $value = getenv($name);
    $words = ['true' => true, 'false' => false, 'empty' => '', 'null' => null];
    $word = strtolower(trim("$value", '()'));
    if ($value === false) {
        $value = $default instanceof Closure ? $default() : $default;
    } elseif (array_key_exists($word, $words)) {
        $value = $words[$word];
    }
    return ConfigImport::$asked[$name] = $value;
}

error_reporting(0);
ob_start();
(new ConfigImport())->run(json_decode(getenv('IMPORT_REQUEST'), true));
