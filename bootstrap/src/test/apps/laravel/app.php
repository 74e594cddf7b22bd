<?php
// The smallest Laravel application that can run the stock `queue:work` command.
require 'Illuminate/autoload.php';

use Illuminate\Contracts\Debug\ExceptionHandler;

class SleepJob implements Illuminate\Contracts\Queue\ShouldQueue
{
    use Illuminate\Bus\Queueable, Illuminate\Queue\InteractsWithQueue;

    public function __construct(public float $seconds, public float $enqueued) {}

    public function handle(): void
    {
        $started = microtime(true);
        if ($log = getenv('JOB_LOG')) {
            file_put_contents("$log.started", getenv('AUTOSCALE_WORKER_ID')."\n", FILE_APPEND);
        }
        // A handled signal cuts usleep() short, so sleep against a deadline.
        while (($left = $started + abs($this->seconds) - microtime(true)) > 0) {
            usleep((int) ceil($left * 1e6));
        }
        for (; file_exists(getenv('JOB_LOG').'.hold'); clearstatcache()) {
            usleep(100000);
        }
        if ($this->seconds < 0) {
            throw new RuntimeException('asked to fail');
        }
        if ($log = getenv('JOB_LOG')) {
            $line = sprintf("%s %.3f %.3f %.3f\n", $this->job->uuid(), $this->enqueued, $started, microtime(true));
            file_put_contents($log, $line, FILE_APPEND);
        }
    }
}

class StderrHandler implements ExceptionHandler
{
    public function report(Throwable $e) { fwrite(STDERR, get_class($e).': '.$e->getMessage()."\n"); }
    public function shouldReport(Throwable $e) { return true; }
    public function render($request, Throwable $e) { throw $e; }
    public function renderForConsole($output, Throwable $e) { $this->report($e); }
}

function bootApp(): Illuminate\Foundation\Application
{
    $db = getenv('DB_URL');
    $url = getenv('REDIS_URL');
    if (!$db && !$url) {
        fwrite(STDERR, "set REDIS_URL or DB_URL\n");
        exit(2);
    }
    $retryAfter = (int) (getenv('RETRY_AFTER') ?: 90);
    $prefix = getenv('REDIS_PREFIX');

    $app = new Illuminate\Foundation\Application(__DIR__);
    $app->instance('env', 'production');
    $app->instance('config', new Illuminate\Config\Repository([
        'cache' => ['default' => 'array', 'stores' => ['array' => ['driver' => 'array']]],
        'logging' => ['default' => 'stderr', 'channels' => ['stderr' => ['driver' => 'errorlog']]],
        'database' => [
            'default' => 'main',
            'connections' => ['main' => ['url' => $db, 'prefix' => '', 'schema' => 'public']],
            'redis' => [
                'client' => 'phpredis',
                'options' => ['prefix' => $prefix === false ? 'laravel_database_' : $prefix],
                'default' => ['url' => $url],
            ],
        ],
        'queue' => [
            'default' => $db ? 'database' : 'redis',
            'connections' => [
                'database' => ['driver' => 'database', 'table' => 'jobs', 'queue' => 'default', 'retry_after' => $retryAfter],
                'redis' => ['driver' => 'redis', 'connection' => 'default', 'queue' => 'default', 'retry_after' => $retryAfter],
            ],
            'failed' => $db ? ['driver' => 'database-uuids', 'database' => 'main', 'table' => 'failed_jobs'] : ['driver' => 'null'],
        ],
    ]));
    $app->singleton(ExceptionHandler::class, StderrHandler::class);
    Illuminate\Support\Facades\Facade::setFacadeApplication($app);
    $app->register(Illuminate\Bus\BusServiceProvider::class);
    $app->register(Illuminate\Cache\CacheServiceProvider::class);
    $app->register(Illuminate\Database\DatabaseServiceProvider::class);
    $app->register(Illuminate\Redis\RedisServiceProvider::class);
    $app->register(Illuminate\Queue\QueueServiceProvider::class);
    $app->boot();

    if ($db && !($schema = $app['db']->connection()->getSchemaBuilder())->hasTable('jobs')) {
        $schema->create('jobs', function ($table) {
            $table->id();
            $table->string('queue')->index();
            $table->longText('payload');
            $table->unsignedTinyInteger('attempts');
            $table->unsignedInteger('reserved_at')->nullable();
            $table->unsignedInteger('available_at');
            $table->unsignedInteger('created_at');
        });
        $schema->create('failed_jobs', function ($table) {
            $table->id();
            $table->string('uuid')->unique();
            $table->text('connection');
            $table->text('queue');
            $table->longText('payload');
            $table->longText('exception');
            $table->timestamp('failed_at')->useCurrent();
        });
    }
    return $app;
}
