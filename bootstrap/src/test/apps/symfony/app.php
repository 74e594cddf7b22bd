<?php
// Messenger without the framework. Each transport has a queue of its own name in MESSENGER_TRANSPORT_DSN.
use Doctrine\DBAL\DriverManager;
use Symfony\Component\Messenger\Bridge\Amqp\Transport\AmqpTransportFactory;
use Symfony\Component\Messenger\Bridge\Doctrine\Transport\DoctrineTransport;
use Symfony\Component\Messenger\Bridge\Doctrine\Transport\PostgreSqlConnection;
use Symfony\Component\Messenger\Transport\Serialization\PhpSerializer;
use Symfony\Component\Messenger\Transport\TransportInterface;

require 'Symfony/Component/Messenger/autoload.php';

final class SleepJob
{
    public function __construct(public string $id, public float $seconds, public float $enqueued)
    {
    }

    public function run(): void
    {
        $started = microtime(true);
        $log = getenv('JOB_LOG');
        $log && file_put_contents("$log.started", getenv('AUTOSCALE_WORKER_ID')."\n", FILE_APPEND);
        // A signal cuts a sleep short.
        while ((microtime(true) < $started + abs($this->seconds) && !file_exists("$log.finish")) || file_exists("$log.hold")) {
            usleep(50000);
        }
        if ($this->seconds < 0) {
            throw new RuntimeException('asked to fail');
        }
        $line = sprintf("%s %.3f %.3f %.3f\n", $this->id, $this->enqueued, $started, microtime(true));
        $log && file_put_contents($log, $line, FILE_APPEND);
    }
}

function transport(string $name): TransportInterface
{
    $dsn = getenv('MESSENGER_TRANSPORT_DSN') ?: getenv('DB_URL');
    if (str_starts_with($dsn, 'amqp')) {
        require_once 'Symfony/Component/Messenger/Bridge/Amqp/autoload.php';
        $options = ['exchange' => ['name' => $name], 'queues' => [$name => []]];

        return (new AmqpTransportFactory())->createTransport($dsn, $options, new PhpSerializer());
    }
    require_once 'Doctrine/DBAL/autoload.php';
    require_once 'Symfony/Component/Messenger/Bridge/Doctrine/autoload.php';
    $options = ['queue_name' => $name, 'check_delayed_interval' => 1000];
    $database = DriverManager::getConnection(['url' => $dsn]);

    return new DoctrineTransport(new PostgreSqlConnection($options, $database), new PhpSerializer());
}
