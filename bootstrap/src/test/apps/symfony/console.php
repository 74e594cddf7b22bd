<?php
use Symfony\Component\Console\Application;
use Symfony\Component\DependencyInjection\Container;
use Symfony\Component\EventDispatcher\EventDispatcher;
use Symfony\Component\Messenger\Command\ConsumeMessagesCommand;
use Symfony\Component\Messenger\EventListener\DispatchPcntlSignalListener;
use Symfony\Component\Messenger\EventListener\StopWorkerOnSigtermSignalListener;
use Symfony\Component\Messenger\Handler\HandlersLocator;
use Symfony\Component\Messenger\MessageBus;
use Symfony\Component\Messenger\Middleware\HandleMessageMiddleware;
use Symfony\Component\Messenger\RoutableMessageBus;

require __DIR__.'/app.php';
require_once 'Symfony/Component/Console/autoload.php';
require_once 'Symfony/Component/DependencyInjection/autoload.php';
require_once 'Symfony/Component/EventDispatcher/autoload.php';

$transports = new Container();
foreach (preg_grep('/^-/', array_slice($argv, 2), PREG_GREP_INVERT) as $name) {
    $transports->set($name, transport($name));
}
$handlers = new HandlersLocator([SleepJob::class => [fn (SleepJob $job) => $job->run()]]);
$bus = new RoutableMessageBus(new Container(), new MessageBus([new HandleMessageMiddleware($handlers)]));
// The framework registers these two.
$events = new EventDispatcher();
$events->addSubscriber(new DispatchPcntlSignalListener());
$events->addSubscriber(new StopWorkerOnSigtermSignalListener());

$console = new Application();
$console->add(new ConsumeMessagesCommand($bus, $transports, $events));
$console->run();
